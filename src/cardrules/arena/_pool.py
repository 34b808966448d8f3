"""The worker processes that the arena starts itself."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import types
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from multiprocessing.connection import Connection, wait
from typing import Any

from cardrules.arena._parcel import Parcel

_MOST_ON_WINDOWS = 61
"""Python's process pool can wait for no more there."""
_SECONDS_TO_EXIT = 1


def usable_workers(asked: int) -> int:
    return min(asked, _MOST_ON_WINDOWS) if sys.platform == "win32" else asked


@contextlib.contextmanager
def own_pool(workers: int, parcel: Parcel) -> Iterator[Executor]:
    """The processes end with the run at once, even while a bot is stuck in a loop."""
    parcel.pack(for_fork=multiprocessing.get_start_method() == "fork")
    stop, send_stop = multiprocessing.Pipe(duplex=False)
    kind = ProcessPoolExecutor if parcel.needs_main else _PoolWithoutMain
    pool = kind(workers, initializer=_obey_parent, initargs=(stop,))
    with stop, send_stop, pool:
        try:
            yield pool
        except BaseException:
            processes = list(pool._processes.values())
            send_stop.send_bytes(b"stop")
            for process in processes:
                # A worker that is stuck in compiled code cannot hear the order.
                if not wait([process.sentinel], _SECONDS_TO_EXIT):
                    process.kill()
            raise


class _PoolWithoutMain(ProcessPoolExecutor):
    """Its workers do not run the user's script, so that needs no ``if __name__`` guard."""

    def submit(self, /, *task: Any, **keywords: Any) -> Future[Any]:
        main = sys.modules["__main__"]
        sys.modules["__main__"] = types.ModuleType("__main__")
        try:
            return super().submit(*task, **keywords)  # This is what starts a worker.
        finally:
            sys.modules["__main__"] = main


def _obey_parent(stop: Connection) -> None:
    """Leave Ctrl-C to the parent, and exit when it says so or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def exit_when_told() -> None:
        wait([stop, parent.sentinel])
        os._exit(1)

    threading.Thread(target=exit_when_told, daemon=True).start()
