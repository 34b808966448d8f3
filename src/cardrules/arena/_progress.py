"""A progress bar that needs no package and no thread, since workers may be forked under it."""

import contextlib
import datetime
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], object]

_CELLS = 24
_REDRAW_SECONDS = 0.1
_ECHO = "^C"
"""What a terminal writes after the bar on Ctrl-C."""


class _Bar:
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
def reporting(progress: bool | Progress | None) -> Iterator[Progress]:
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
