"""The worker processes that the arena starts itself."""

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
import types
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

import attrs

from cardrules.arena import _watchdog
from cardrules.arena._match import Faulted
from cardrules.arena._parcel import Parcel
from cardrules.arena._program import kill_programs

_MOST_ON_WINDOWS = 61
"""Python's process pool can wait for no more there."""
_SECONDS_TO_EXIT = 2


def usable_workers(asked: int) -> int:
    return min(asked, _MOST_ON_WINDOWS) if sys.platform == "win32" else asked


@contextlib.contextmanager
def own_pool(workers: int, parcel: Parcel) -> Iterator[Executor]:
    """The processes end with the run at once, even while a bot is stuck in a loop."""
    parcel.pack(for_fork=multiprocessing.get_start_method() == "fork")
    stop, send_stop = multiprocessing.Pipe(duplex=False)
    kind = ProcessPoolExecutor if parcel.needs_main else _PoolWithoutMain
    with (
        stop,
        send_stop,
        _notes_folder(parcel) as notes,
        kind(workers, initializer=_obey_parent, initargs=(stop, notes)) as pool,
    ):
        try:
            yield pool
        except BaseException as error:
            _end_now(list(pool._processes.values()), send_stop)
            is_broken = isinstance(error.__cause__, BrokenExecutor)
            if is_broken and notes and (words := _watchdog.last_words(notes)):
                fault, stacks = words
                raise Faulted(attrs.evolve(fault, traceback=stacks)) from None
            raise


def _notes_folder(parcel: Parcel) -> contextlib.AbstractContextManager[str | None]:
    if parcel.open().limit is None:
        return contextlib.nullcontext()
    return tempfile.TemporaryDirectory(prefix="cardrules-", ignore_cleanup_errors=True)


def _end_now(processes: list[BaseProcess], send_stop: Connection) -> None:
    send_stop.send_bytes(b"stop")
    deadline = time.monotonic() + _SECONDS_TO_EXIT
    for process in processes:
        # A worker that is stuck in compiled code cannot hear the order.
        if not wait([process.sentinel], max(0, deadline - time.monotonic())):
            process.kill()


class _PoolWithoutMain(ProcessPoolExecutor):
    """Its workers do not run the user's script, so that needs no ``if __name__`` guard."""

    def submit(self, /, *task: Any, **keywords: Any) -> Future[Any]:
        main = sys.modules["__main__"]
        sys.modules["__main__"] = types.ModuleType("__main__")
        try:
            return super().submit(*task, **keywords)  # This is what starts a worker.
        finally:
            sys.modules["__main__"] = main


def _obey_parent(stop: Connection, notes: str | None) -> None:
    """Leave Ctrl-C and a closed terminal to the parent, and exit when it says so or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A fork would run the parent's handlers.
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None
    if notes:
        _watchdog.start(notes)

    def exit_when_told() -> None:
        wait([stop, parent.sentinel])
        kill_programs()
        os._exit(1)

    threading.Thread(target=exit_when_told, daemon=True).start()
