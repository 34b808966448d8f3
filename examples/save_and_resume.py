"""A table is saved in mid-trick, and resumed an hour later as if nothing had happened."""

import tempfile
import time
from pathlib import Path

from cardrules import Record, Table, president

now = time.time()
table = Table.start(president, president.Config(players=3), now=now, seed=7)
for _ in range(2):
    seat = table.state.to_act[0]
    move = table.view(seat).legal_actions[0]
    table = table.submit(seat, move, now=now, ticket=table.ticket).table

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder) / "match.txt"
    table.record.save(path)
    print(path.read_text(encoding="utf-8"))
    later = now + 3600
    resumed = Table.resume(Record.load(path), now=later)

print("Same position:", resumed.state == table.state)
if resumed.deadline is not None:
    print(f"Seconds on the clock: {resumed.deadline - later:.0f}")
