"""A web table server in a process of its own on 127.0.0.1."""

import contextlib
import hashlib
import itertools
import json
import secrets
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cardrules import Record, from_json

ROOT = Path(__file__).parents[2]
PATIENCE = 30

WITH_LIMITS = """
import runpy
from examples.web_table import limits
for name, value in {!r}.items():
    assert hasattr(limits, name), name
    setattr(limits, name, value)
runpy.run_module("examples.web_table", run_name="__main__")
"""


class Server:
    def __init__(self, folder: Path, pace: float = 0, **limits: float) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}/socket"
        self.db, self.log = folder / "tables.db", folder / "server.log"
        self.log.touch()
        program = ["-c", WITH_LIMITS.format(limits)] if limits else ["-m", "examples.web_table"]
        self.flags = [f"--port={self.port}", f"--db={self.db}", f"--pace={pace}"]
        self.program = [sys.executable, *program]

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.program + self.flags, cwd=ROOT, stdout=log, stderr=log
            )
        self.wait_for_the_port(lambda: self.process.poll() is None)

    def wait_for_the_port(self, is_alive: Callable[[], bool]) -> None:
        give_up = time.monotonic() + PATIENCE
        while is_alive() and time.monotonic() < give_up:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def sql(self, statement: str, *values: object) -> list[tuple[str, ...]]:
        with contextlib.closing(sqlite3.connect(self.db, timeout=PATIENCE)) as db, db:
            return db.execute(statement, values).fetchall()

    def lay(self, record: Record, names: list[str], people: int = 1) -> str:
        """Store a match under way, as 0.1.0 and 0.2.0 do. Each person's token is their name."""
        table = secrets.token_hex(10)
        hashes = [hashlib.sha256(name.encode()).hexdigest() for name in names[:people]]
        seats = json.dumps(list(itertools.zip_longest(names, hashes)))
        row = table, str(record), seats, time.time()
        self.sql("INSERT INTO tables VALUES (?, ?, ?, 1, '', ?)", *row)
        return table

    def actions(self, table: str) -> list[str]:
        rows = self.sql("SELECT action FROM actions WHERE table_id = ? ORDER BY number", table)
        return [action for (action,) in rows]

    def record(self, table: str) -> Record:
        [(header,)] = self.sql("SELECT header FROM tables WHERE id = ?", table)
        return Record.parse("\n".join([header, *self.actions(table)]))


def encoded(kind: str, **fields: object) -> str:
    return json.dumps({"type": kind, **fields})


def move_text(move: dict[str, Any]) -> str:
    """One of a view's ``legal_actions`` in JSON, as an ``act`` message takes it."""
    game = "president" if "cards" in move else "king"
    return str(from_json(json.dumps({"format": 1, "game": game, **move})))
