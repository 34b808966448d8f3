"""Tables in SQLite. A write has reached the disk when it returns, and is undone if it raises."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from cardrules import FormatError, Record

from . import limits
from .seats import Seat
from .words import Refused

P = ParamSpec("P")
T = TypeVar("T")

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;  -- On macOS, a plain fsync stops at the drive's cache.
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, header TEXT, seats TEXT, started INTEGER, address TEXT, touched REAL
);
CREATE TABLE IF NOT EXISTS actions (
    table_id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, action TEXT,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
"""


def transaction(
    work: Callable[Concatenate["Store", P], T],
) -> Callable[Concatenate["Store", P], Awaitable[T]]:
    """Run a method on the store's own thread, so that the event loop never waits for the disk."""

    def start(store: "Store", /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
        def run() -> T:
            with store.db:
                return work(store, *args, **kwargs)

        return asyncio.wrap_future(store.thread.submit(run))

    return start


class Store:
    def __init__(self, path: Path) -> None:
        path.touch(0o600)  # It holds the seeds, which give away every card.
        self.db = sqlite3.connect(path, timeout=1, check_same_thread=False)
        self.db.executescript(SCHEMA)
        self.thread = ThreadPoolExecutor(1)

    @transaction
    def create(self, table_id: str, record: Record, address: str) -> None:
        """Add a table with nobody at it, after deleting those that have long been untouched."""
        self.db.execute("DELETE FROM tables WHERE touched < ?", [time.time() - limits.KEPT_SECONDS])
        counts = "SELECT count(*), total(address = ?) FROM tables"
        every, own = self.db.execute(counts, [address]).fetchone()
        if every >= limits.TABLES or own >= limits.TABLES_AN_ADDRESS:
            raise Refused("too_many_tables")
        row = [table_id, str(record), address, time.time()]
        self.db.execute("INSERT INTO tables VALUES (?, ?, '[]', 0, ?, ?)", row)

    @transaction
    def arrange(self, table_id: str, seats: list[Seat], started: bool, new: Record | None) -> None:
        """Replace the seats and, given a record with no actions, the match."""
        update = "UPDATE tables SET seats = ?, started = ?, touched = ? WHERE id = ?"
        self.db.execute(update, [json.dumps(seats), started, time.time(), table_id])
        if new is not None:
            self.db.execute("UPDATE tables SET header = ? WHERE id = ?", [str(new), table_id])
            self.db.execute("DELETE FROM actions WHERE table_id = ?", [table_id])

    @transaction
    def append(self, table_id: str, first: int, actions: Sequence[object]) -> None:
        rows = [(table_id, n, str(action)) for n, action in enumerate(actions, first)]
        self.db.executemany("INSERT INTO actions VALUES (?, ?, ?)", rows)
        self.db.execute("UPDATE tables SET touched = ? WHERE id = ?", [time.time(), table_id])

    @transaction
    def load(self, table_id: str) -> tuple[Record, list[Seat], bool]:
        """The match, the seats and whether it began. A header and its actions are a record."""
        table = "SELECT header, seats, started FROM tables WHERE id = ?"
        if (row := self.db.execute(table, [table_id]).fetchone()) is None:
            raise Refused("no_such_table")
        header, seats, started = row
        actions = "SELECT action FROM actions WHERE table_id = ? ORDER BY number"
        lines = [action for (action,) in self.db.execute(actions, [table_id])]
        try:
            record = Record.parse("\n".join([header, *lines]))
        except FormatError:  # Its message could name a hidden card.
            raise Refused("damaged") from None
        return record, [Seat(*seat) for seat in json.loads(seats)], bool(started)

    def close(self) -> None:
        self.thread.shutdown()
        self.db.close()
