"""Sharing the deals out over an executor, with a bounded number under way."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import TypeAlias

from cardrules.arena._batch import Batch, play_batch
from cardrules.arena._parcel import Parcel
from cardrules.arena._pool import own_pool, usable_workers

Take: TypeAlias = Callable[[Batch], None]

_BATCH_SECONDS = 0.25
"""Long enough to hide the cost of a task, and short enough to lose little with a worker."""
_BATCHES_A_WORKER = 4
_USUAL_CLUSTER = 32


class WorkerFailed(Exception):
    """The executor gave no answer for a batch. Its own error is the ``__cause__``."""


def play_deals(
    parcel: Parcel, deals: int, workers: int | None, executor: Executor | None, take: Take
) -> None:
    """On the caller's executor, on processes of our own, or else in this process."""
    if executor is not None:
        _on_executor(executor, workers or _USUAL_CLUSTER, parcel, deals, take)
    elif workers is not None and (workers > 1 or parcel.open().limit):
        workers = usable_workers(min(workers, deals))
        with own_pool(workers, parcel) as pool:
            _share_out(pool, deque(), workers, parcel, deals, take)
    else:
        for deal in range(deals):
            take(play_batch(parcel, deal, 1))


def _on_executor(executor: Executor, workers: int, parcel: Parcel, deals: int, take: Take) -> None:
    """The executor is the caller's, so only the batches that still wait for it are withdrawn."""
    pending: deque[Future[Batch]] = deque()
    try:
        _share_out(executor, pending, workers, parcel, deals, take)
    except BaseException as error:
        # Python 3.11's process pool crashes on a cancelled future as it fails the rest.
        if not isinstance(error.__cause__, BrokenExecutor):
            for future in pending:
                future.cancel()
        raise


def _share_out(
    executor: Executor,
    pending: deque[Future[Batch]],
    workers: int,
    parcel: Parcel,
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
                    pending.append(executor.submit(play_batch, parcel, first, count))
                    first += count
                batch = pending[0].result()
            except Exception as error:
                raise WorkerFailed from error
            pending.popleft()
            take(batch)
            size = int(_BATCH_SECONDS * len(batch.deals) / max(batch.seconds, 1e-3))
    except (KeyboardInterrupt, WorkerFailed):
        for future in pending:
            finished = future.done() and not future.cancelled() and not future.exception()
            if finished and not future.result().fault:
                take(future.result())
        raise
