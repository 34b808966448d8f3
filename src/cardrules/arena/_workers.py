"""Sharing the deals out over an executor, with a bounded number under way."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from multiprocessing.connection import Connection, wait
from typing import TypeAlias

from cardrules._core.errors import ConfigError
from cardrules.arena._match import Plan
from cardrules.arena._tally import Batch, play_batch

Take: TypeAlias = Callable[[Batch], None]

_BATCH_SECONDS = 0.25
"""Long enough to hide the cost of a task, and short enough to lose little with a worker."""
_BATCHES_A_WORKER = 4


class WorkerFailed(Exception):
    """The executor gave no answer for a batch. Its own error is the ``__cause__``."""


def on_executor(executor: Executor, workers: int, plan: Plan, deals: int, take: Take) -> None:
    """The executor is the caller's, so only the batches that still wait for it are withdrawn."""
    pending: deque[Future[Batch]] = deque()
    try:
        _share_out(executor, pending, workers, plan, deals, take)
    except BaseException as error:
        # Python 3.11's process pool crashes on a cancelled future as it fails the rest.
        if not isinstance(error.__cause__, BrokenExecutor):
            for future in pending:
                future.cancel()
        raise


def on_processes(workers: int, plan: Plan, deals: int, take: Take) -> None:
    """The processes end with the run at once, even while a bot is stuck in a loop."""
    for name, bot in zip(plan.lineup.names, plan.lineup.bots, strict=True):
        try:
            pickle.dumps(bot)
        except Exception as error:
            raise ConfigError(
                f"{name} cannot be sent to a worker: {error}. "
                "Define it at the top level of a module, or leave workers out."
            ) from error
    stop, send_stop = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(workers, deals), initializer=_obey_parent, initargs=(stop,))
    with stop, send_stop, pool:
        try:
            _share_out(pool, deque(), workers, plan, deals, take)
        except BaseException:
            send_stop.send_bytes(b"stop")
            raise


def _share_out(
    executor: Executor,
    pending: deque[Future[Batch]],
    workers: int,
    plan: Plan,
    deals: int,
    take: Take,
) -> None:
    """Give ``take`` the batches in order, so that the first fault is the same on any executor.

    After Ctrl-C or a lost worker, it also gets the later batches that were already finished.
    """
    window = workers * _BATCHES_A_WORKER
    first, size = 0, 1
    try:
        while first < deals or pending:
            try:
                while first < deals and len(pending) < window:
                    count = max(1, min(size, (deals - first) // window))
                    pending.append(executor.submit(play_batch, plan, first, count))
                    first += count
                batch = pending[0].result()
            except Exception as error:
                raise WorkerFailed from error
            pending.popleft()
            take(batch)
            size = int(_BATCH_SECONDS * batch.tally.deals / max(batch.seconds, 1e-3))
    except (KeyboardInterrupt, WorkerFailed):
        for future in pending:
            finished = future.done() and not future.cancelled() and not future.exception()
            if finished and not future.result().fault:
                take(future.result())
        raise


def _obey_parent(stop: Connection) -> None:
    """Leave Ctrl-C to the parent, and exit when it says so or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def exit_when_told() -> None:
        wait([stop, parent.sentinel])
        os._exit(1)

    threading.Thread(target=exit_when_told, daemon=True).start()
