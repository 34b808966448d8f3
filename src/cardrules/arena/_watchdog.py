"""Ending one of our own workers when a bot hangs in compiled code that lets no thread run.

Before each timed move the worker writes down what to report. If the move outlasts its time,
``faulthandler``, which needs no Python to run, adds the stack to that note and exits.
"""

import contextlib
import faulthandler
import itertools
import os
import pickle
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

_GRACE_SECONDS = 2
"""Time for the worker to report the move by itself."""

_note: BinaryIO | None = None


def start(folder: str) -> None:
    """Called once in each worker."""
    global _note
    _note = Path(folder, str(os.getpid())).open("wb", buffering=0)  # noqa: SIM115


@contextlib.contextmanager
def watching(seconds: float, report: object) -> Iterator[None]:
    if _note is None:
        yield
        return
    _note.seek(0)
    _note.write(pickle.dumps(report))
    _note.truncate()
    timeout = min(seconds + _GRACE_SECONDS, threading.TIMEOUT_MAX / 2)
    faulthandler.dump_traceback_later(timeout, exit=True, file=_note)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def last_words(folder: str) -> tuple[Any, str] | None:
    """The report and the bot's own frames, of a worker that was ended, if any was."""
    for path in Path(folder).iterdir():
        with path.open("rb") as note, contextlib.suppress(EOFError, pickle.UnpicklingError):
            report = pickle.load(note)
            if stacks := note.read().decode(errors="replace"):
                return report, _bots_own(stacks)
    return None


def _bots_own(stacks: str) -> str:
    """Of every thread's stack, innermost first, the frames above the arena's call of the bot."""
    folder = str(Path(__file__).parent).encode("ascii", "backslashreplace").decode()
    for stack in stacks.split("\n\n"):
        lines = [line + "\n" for line in stack.splitlines() if line.startswith("  File")]
        if any(line.endswith(" in _serve\n") for line in lines):
            own = list(itertools.takewhile(lambda line: folder not in line, lines))
            if own:
                return "".join(reversed(own))
    return ""
