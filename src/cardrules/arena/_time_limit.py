"""The limit on a move's time, and the two ways to stop a bot that outlasts it.

A timed bot is called in a thread that can be given up. If it hangs in compiled code that lets no
other thread run, a watchdog ends the whole process, provided that it is one of our own workers.
"""

import contextlib
import faulthandler
import itertools
import math
import numbers
import os
import pickle
import queue
import secrets
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import attrs

from cardrules._core.errors import ConfigError, shown

STARTUP_SECONDS = 20

_this_thread = threading.local()


def checked_number(name: str, value: float, *, may_be_zero: bool = False) -> float:
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not (is_number and 0 <= value < math.inf and (value or may_be_zero)):
        least = "from 0" if may_be_zero else "above 0"
        raise ConfigError(f"{name} takes a number {least}, not {shown(value)}.")
    return float(value)


@attrs.frozen
class Limit:
    """The time that a bot has for a move."""

    move_seconds: float
    startup_seconds: float
    _run: str = attrs.Factory(secrets.token_hex)

    def seconds_for(self, entrant: int) -> float:
        """The seconds for that bot's next move. Its first on each worker has time to start up."""
        if getattr(_this_thread, "run", None) != self._run:
            _this_thread.run, _this_thread.started = self._run, set()
        has_started = entrant in _this_thread.started
        _this_thread.started.add(entrant)
        return self.move_seconds + (0 if has_started else self.startup_seconds)

    def restart(self, entrant: int) -> None:
        """That bot's program was ended, so its next move has time to start up again."""
        _this_thread.started.discard(entrant)


def limit_of(move_seconds: float | None, startup_seconds: float) -> Limit | None:
    """The limit that the arguments of a run ask for, if any."""
    startup = checked_number("startup_seconds", startup_seconds, may_be_zero=True)
    if move_seconds is None:
        return None
    return Limit(checked_number("move_seconds", move_seconds), startup)


# The thread.


T = TypeVar("T")

_POLL_SECONDS = 0.05
"""A long wait would be deaf to :meth:`Runner.close`, and on Windows to Ctrl-C."""
_SECONDS_TO_UNWIND = 0.5


class Overtime(Exception):
    """A call took too long. ``stack`` is where it was, if it had not returned."""

    def __init__(self, stack: list[traceback.FrameSummary]) -> None:
        self.stack = stack


class Runner:
    """One thread, which takes one call at a time and does not keep Python from exiting."""

    def __init__(self) -> None:
        self._calls: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]
        self._calls = queue.SimpleQueue()
        self._is_busy = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def call(self, function: Callable[[], T], seconds: float = math.inf) -> T:
        """Return or raise as ``function`` does, or raise :class:`Overtime`."""
        answer: Future[tuple[T, float]] = Future()
        deadline = time.monotonic() + seconds
        self._is_busy = True
        self._calls.put((function, answer))
        while not wait([answer], _POLL_SECONDS).done:
            if time.monotonic() > deadline and not answer.done():
                frame = sys._current_frames()[self._thread.ident or 0]
                raise Overtime(traceback.extract_stack(frame))
        self._is_busy = False
        if (error := answer.exception()) is not None:
            raise error
        value, took = answer.result()
        if took > seconds:
            raise Overtime([])
        return value

    def close(self) -> bool:
        """End the thread, and say whether it is done. A call ends at its next line of Python."""
        self._calls.put(None)
        if self._is_busy:
            with contextlib.suppress(ImportError, AttributeError):  # Only CPython can do this.
                import ctypes

                thread = ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))
            self._thread.join(_SECONDS_TO_UNWIND)
        return not (self._is_busy and self._thread.is_alive())

    def _run(self) -> None:
        with contextlib.suppress(SystemExit):  # The order to end may come between two calls.
            self._serve()

    def _serve(self) -> None:
        while call := self._calls.get():
            function, answer = call
            began = time.monotonic()
            try:
                answer.set_result((function(), time.monotonic() - began))
            except BaseException as error:
                if not answer.done():
                    answer.set_exception(error)
            del call, function, answer  # Or the bot would live on until the next call.


# The watchdog.


_GRACE_SECONDS = 2
"""Time for the worker to report the move by itself."""

_note: BinaryIO | None = None


def start_watchdog(folder: str) -> None:
    """Give this worker its note in ``folder``. A process that has none is never ended."""
    global _note
    _note = Path(folder, str(os.getpid())).open("wb", buffering=0)  # noqa: SIM115


@contextlib.contextmanager
def watching(seconds: float, report: object) -> Iterator[None]:
    """End this worker if the block outlasts its time, and leave ``report`` in its note.

    ``faulthandler``, which needs no Python to run, adds the stack to the note and exits.
    """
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
                return report, _bots_frames(stacks)
    return None


def _bots_frames(stacks: str) -> str:
    """Of every thread's stack, innermost first, the frames above the arena's call of the bot."""
    folder = str(Path(__file__).parent).encode("ascii", "backslashreplace").decode()
    for stack in stacks.split("\n\n"):
        lines = [line + "\n" for line in stack.splitlines() if line.startswith("  File")]
        if any(line.endswith(" in _serve\n") for line in lines):
            own = list(itertools.takewhile(lambda line: folder not in line, lines))
            if own:
                return "".join(reversed(own))
    return ""
