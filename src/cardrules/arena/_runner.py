"""Making a call that may never return, in a thread that can be given up."""

import contextlib
import math
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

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
        """Whether the thread is done. A call under way ends when it next runs a line of Python."""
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
