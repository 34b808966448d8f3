"""A bot's program for the tests. It makes the first move, until its third request goes wrong."""

import json
import os
import sys
import time

mishap, diary = sys.argv[1:]
for line in sys.stdin:
    request = json.loads(line)
    with open(diary, "a") as file:
        print(json.dumps({"pid": os.getpid(), **request}), file=file)
    answer = json.dumps({"id": request["id"], "move": 0})
    if mishap == "waits" and request["may_wait"]:
        answer = json.dumps({"id": request["id"], "move": None})
    elif mishap == "text":
        answer = "\n" + json.dumps({"id": request["id"], "move": request["moves"][0]}) + "\r"
    elif request["id"] == 2 and mishap == "exit":
        sys.exit(3)
    elif request["id"] == 2 and mishap == "hang":
        time.sleep(600)
    elif request["id"] == 2 and mishap not in ("none", "linger", "waits"):
        answer = mishap
    print(answer, flush=True)
if mishap == "linger":
    time.sleep(600)
