"""What a run writes while it is under way: the log of its matches, and a progress bar."""

import contextlib
import csv
import datetime
import io
import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

from cardrules._core.errors import ConfigError, shown
from cardrules._storage.files import holds_data
from cardrules.arena._match import Deal, Plan
from cardrules.arena._result import spreadsheet_text

Progress: TypeAlias = Callable[[int, int], object]

_CELLS = 24
_REDRAW_SECONDS = 0.1
_ECHO = "^C"
"""What a terminal writes after the bar on Ctrl-C."""
_CSV_HEADER = "deal,match,seat,bot,score,won"


class LogFailed(Exception):
    """The file took no more, as on a full disk."""


@contextlib.contextmanager
def logging_to(
    path: str | os.PathLike[str] | None, plan: Plan, overwrite: bool
) -> Iterator[Callable[[Deal], None]]:
    """A function that adds a deal to the file. However the run ends, the file holds whole deals."""
    suffix = _checked_suffix(path, plan.keeps_records)
    if path is None:
        yield lambda deal: None
        return
    if holds_data(Path(path)) and not overwrite:
        raise ConfigError(f"{path} already exists. Choose another log, or pass overwrite=True.")
    names, is_first = plan.lineup.names, True

    def write(deal: Deal) -> None:
        nonlocal is_first
        text = _as_csv(deal, plan) if suffix == ".csv" else _as_json_lines(deal, plan)
        if is_first and suffix == ".csv":
            mark = "" if "".join(names).isascii() else "\ufeff"  # Excel needs it to read UTF-8.
            text = mark + _CSV_HEADER + ",forfeited" * plan.forfeit + "\r\n" + text
        if is_first and holds_data(Path(path)):  # A run that never starts leaves an old log alone.
            if not overwrite:
                raise LogFailed(f"Another program has begun to write {path}.")
            file.truncate(0)
        is_first = False
        _append(file, text)

    with Path(path).open("ab", buffering=0) as file:
        yield write


def _checked_suffix(path: str | os.PathLike[str] | None, keeps_records: bool) -> str:
    suffix = Path(path).suffix.lower() if isinstance(path, str | os.PathLike) else ""
    if path is not None and suffix not in (".jsonl", ".csv"):
        given = os.fspath(path) if isinstance(path, os.PathLike) else path
        raise ConfigError(f"log takes the path of a .jsonl or .csv file, not {shown(given)}.")
    if not isinstance(keeps_records, bool):
        raise ConfigError(f"records takes True or False, not {shown(keeps_records)}.")
    if keeps_records and suffix != ".jsonl":
        raise ConfigError("Records are written to the log, so they need a log that ends in .jsonl.")
    return suffix


def _append(file: io.FileIO, text: str) -> None:
    """Write all of the text, or else take back the part that was written."""
    data, written = text.encode(), 0
    try:
        while written < len(data):
            written += file.write(data[written:])
    except OSError as error:
        with contextlib.suppress(OSError):
            file.truncate(os.fstat(file.fileno()).st_size - written)
        raise LogFailed(f"{file.name} cannot be written: {error.strerror}.") from error


def _as_json_lines(deal: Deal, plan: Plan) -> str:
    lines = []
    for number, match in enumerate(deal.matches):
        line = {
            "deal": deal.number,
            "match": number,
            "bots": [plan.lineup.names[entrant] for entrant in match.seating],
            "scores": match.scores,
            "winners": match.winners,
        }
        if plan.forfeit:
            line["forfeits"] = [match.forfeits.get(seat) for seat in range(len(match.seating))]
        lines.append(json.dumps(line | ({"record": match.record} if match.record else {})) + "\n")
    return "".join(lines)


def _as_csv(deal: Deal, plan: Plan) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for number, match in enumerate(deal.matches):
        for seat, (entrant, score) in enumerate(zip(match.seating, match.scores, strict=True)):
            name = spreadsheet_text(plan.lineup.names[entrant])
            row = [deal.number, number, seat, name, score, int(seat in match.winners)]
            writer.writerow(row + [int(seat in match.forfeits)] * plan.forfeit)
    return text.getvalue()


class _Bar:
    """A progress bar that needs no package and no thread, since workers may be forked under it."""

    def __init__(self) -> None:
        self.began = self.due = time.monotonic()
        self.width = 0

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if now < self.due and done < total:
            return
        self.due = now + _REDRAW_SECONDS
        line = f"[{'#' * (_CELLS * done // total):-<{_CELLS}}] {done:,}/{total:,} deals"
        if done:
            left = round((now - self.began) * (total - done) / done)
            line += f", {datetime.timedelta(seconds=left)} left"
        line = line.ljust(self.width)[: shutil.get_terminal_size().columns - len(_ECHO) - 1]
        self.width = len(line)
        print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def wipe(self) -> None:
        print("\r" + " " * (self.width + len(_ECHO)), end="\r", file=sys.stderr, flush=True)


@contextlib.contextmanager
def showing_progress(progress: bool | Progress | None) -> Iterator[Progress]:
    """The caller's own function, or a bar that is wiped at the end, or nothing."""
    if progress is None:
        progress = sys.stderr is not None and sys.stderr.isatty()
    if callable(progress):
        yield progress
    elif progress:
        bar = _Bar()
        try:
            yield bar
        finally:
            bar.wipe()
    else:
        yield lambda done, total: None
