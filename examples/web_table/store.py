"""Tables in SQLite. A write has reached the disk when it returns, and is undone if it raises."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

from cardrules import FormatError, Record

from . import limits
from .seats import Seat
from .words import Refused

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


class Saved(NamedTuple):
    record: Record
    seats: list[Seat]
    started: bool


class Store:
    """One connection on a thread of its own, so that the event loop never waits for the disk."""

    def __init__(self, path: Path) -> None:
        path.touch(0o600)  # It holds the seeds, which give away every card.
        self._db = sqlite3.connect(path, timeout=1, check_same_thread=False)
        self._db.executescript(SCHEMA)
        self._thread = ThreadPoolExecutor(1)

    async def create(self, table_id: str, record: Record, address: str) -> None:
        """Add a table with nobody at it, after deleting those that have long been untouched."""

        def write() -> None:
            now = time.time()
            self._db.execute("DELETE FROM tables WHERE touched < ?", [now - limits.KEPT_SECONDS])
            counts = "SELECT count(*), total(address = ?) FROM tables"
            every, own = self._db.execute(counts, [address]).fetchone()
            if every >= limits.TABLES or own >= limits.TABLES_AN_ADDRESS:
                raise Refused("too_many_tables")
            row = [table_id, str(record), address, now]
            self._db.execute("INSERT INTO tables VALUES (?, ?, '[]', 0, ?, ?)", row)

        await self._transaction(write)

    async def arrange(
        self, table_id: str, seats: Sequence[Seat], record: Record | None, *, started: bool
    ) -> None:
        """Replace the seats and, given a ``record`` with no actions, the match."""

        def write() -> None:
            update = "UPDATE tables SET seats = ?, started = ?, touched = ? WHERE id = ?"
            self._db.execute(update, [json.dumps(seats), started, time.time(), table_id])
            if record is not None:
                self._db.execute(
                    "UPDATE tables SET header = ? WHERE id = ?", [str(record), table_id]
                )
                self._db.execute("DELETE FROM actions WHERE table_id = ?", [table_id])

        await self._transaction(write)

    async def append(self, table_id: str, first: int, actions: Sequence[object]) -> None:
        def write() -> None:
            rows = [(table_id, n, str(action)) for n, action in enumerate(actions, first)]
            self._db.executemany("INSERT INTO actions VALUES (?, ?, ?)", rows)
            self._db.execute("UPDATE tables SET touched = ? WHERE id = ?", [time.time(), table_id])

        await self._transaction(write)

    async def load(self, table_id: str) -> Saved:
        """The match again: its header and its actions are together a record's text form."""

        def read() -> Saved:
            table = "SELECT header, seats, started FROM tables WHERE id = ?"
            if (row := self._db.execute(table, [table_id]).fetchone()) is None:
                raise Refused("no_such_table")
            header, seats, started = row
            actions = "SELECT action FROM actions WHERE table_id = ? ORDER BY number"
            lines = [action for (action,) in self._db.execute(actions, [table_id])]
            try:
                record = Record.parse("\n".join([header, *lines]))
            except FormatError:  # Its message could name a hidden card.
                raise Refused("damaged") from None
            return Saved(record, [Seat(*seat) for seat in json.loads(seats)], bool(started))

        return await self._transaction(read)

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()

    async def _transaction(self, work: Callable[[], T]) -> T:
        def run() -> T:
            with self._db:
                return work()

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)
