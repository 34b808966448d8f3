"""Sharing the deals out in batches, over the caller's executor or processes of our own."""

from __future__ import annotations

import contextlib
import functools
import io
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import threading
import time
import types
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeAlias

import attrs

from cardrules._core.errors import ConfigError, needs_extra
from cardrules.arena._match import Deal, Fault, Faulted, Plan, play_deal
from cardrules.arena._process_bot import kill_programs
from cardrules.arena._time_limit import last_words, start_watchdog

_BATCH_SECONDS = 0.25
"""Long enough to hide the cost of a task, and short enough to lose little with a worker."""
_BATCHES_A_WORKER = 4
_USUAL_CLUSTER = 32
"""How many workers an executor is taken to have, unless the caller says."""
_MOST_ON_WINDOWS = 61
"""Python's process pool can wait for no more there."""
_SECONDS_TO_EXIT = 2


@attrs.frozen
class Batch:
    """What a worker sends back: the deals that it finished, and what stopped it, if anything."""

    deals: tuple[Deal, ...]
    fault: Fault | None
    seconds: float


def _play_batch(parcel: _Parcel, first: int, count: int) -> Batch:
    """Play ``count`` deals from ``first`` on. This is the task that a worker gets."""
    plan = parcel.open()
    began, deals, fault = time.perf_counter(), [], None
    try:
        for deal in range(first, first + count):
            deals.append(play_deal(plan, deal))
    except Faulted as stop:
        fault = stop.fault
    return Batch(tuple(deals), fault, time.perf_counter() - began)


Take: TypeAlias = Callable[[Batch], None]


class WorkerFailed(Exception):
    """The executor gave no answer for a batch. Its own error is the ``__cause__``."""


def play_deals(
    plan: Plan, deals: int, workers: int | None, executor: Executor | None, take: Take
) -> None:
    """Play on the caller's executor, on processes of our own, or else in this process."""
    parcel = _Parcel(plan)
    if executor is not None:
        _on_executor(executor, workers or _USUAL_CLUSTER, parcel, deals, take)
    elif workers is not None and (workers > 1 or plan.limit):
        workers = min(workers, deals, _MOST_ON_WINDOWS if sys.platform == "win32" else workers)
        _on_own_workers(workers, plan, deals, take)
    else:
        for deal in range(deals):
            take(_play_batch(parcel, deal, 1))


def _on_executor(executor: Executor, workers: int, parcel: _Parcel, deals: int, take: Take) -> None:
    """The executor is the caller's, so only the batches that still wait for it are withdrawn."""
    pending: deque[Future[Batch]] = deque()
    try:
        _share_out(executor, pending, workers, parcel, range(deals), take)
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
    parcel: _Parcel,
    deals: range,
    take: Take,
) -> None:
    """Give ``take`` the batches in order, so that the first fault is the same on any executor.

    After Ctrl-C or a lost worker, it also gets the later batches that were already finished.
    """
    window = workers * _BATCHES_A_WORKER
    first, end, size = deals.start, deals.stop, 1
    try:
        while first < end or pending:
            try:
                while first < end and len(pending) < window:
                    count = max(1, min(size, (end - first) // window))
                    pending.append(executor.submit(_play_batch, parcel, first, count))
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


# The processes that the arena starts itself.


def _on_own_workers(workers: int, plan: Plan, deals: int, take: Take) -> None:
    """A bot that hangs in compiled code breaks the pool. If it may forfeit, a new one goes on."""
    # The first deal that is missing, and the later ones that a broken pool had finished.
    first, early = 0, set[int]()

    def take_once(batch: Batch) -> None:
        nonlocal first
        new = [deal for deal in batch.deals if deal.number >= first and deal.number not in early]
        early.update(deal.number for deal in new)
        while first in early:
            early.remove(first)
            first += 1
        take(attrs.evolve(batch, deals=tuple(new)))

    while first < deals:
        parcel = _Parcel(plan)
        try:
            with _own_pool(workers, parcel) as pool:
                _share_out(pool, deque(), workers, parcel, range(first, deals), take_once)
        except Faulted as stop:
            if not plan.forfeit:
                raise
            waiting = [hang for hang in plan.hangs if hang.deal >= first]
            plan = attrs.evolve(plan, hangs=(*waiting, stop.fault))


@contextlib.contextmanager
def _own_pool(workers: int, parcel: _Parcel) -> Iterator[Executor]:
    """A pool whose processes end with the run at once, even while a bot is stuck in a loop.

    They start in the way that ``multiprocessing`` is set to, so a bot that cannot be pickled by
    value still reaches them by name. A pool that never forks or runs the script would lose it.
    """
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
            # Before Python 3.14, a pool has no public way to kill its workers.
            _end_now(list(pool._processes.values()), send_stop)
            is_broken = isinstance(error.__cause__, BrokenExecutor)
            if is_broken and notes and (words := last_words(notes)):
                fault, stacks = words
                raise Faulted(attrs.evolve(fault, traceback=stacks)) from None
            raise


def _notes_folder(parcel: _Parcel) -> contextlib.AbstractContextManager[str | None]:
    """A folder for the watchdog's notes, if moves are timed."""
    if parcel.open().limit is None:
        return contextlib.nullcontext()
    return tempfile.TemporaryDirectory(prefix="cardrules-", ignore_cleanup_errors=True)


def _end_now(processes: list[BaseProcess], send_stop: Connection) -> None:
    """Tell the workers to exit, and kill those that do not."""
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
        start_watchdog(notes)

    def exit_when_told() -> None:
        wait([stop, parent.sentinel])
        kill_programs()
        os._exit(1)

    threading.Thread(target=exit_when_told, daemon=True).start()


# Sending a plan to another process.


class _Parcel:
    """A plan that is pickled at most once, and unpickled inside a task, where errors are heard.

    ``pickle`` sends a function or a class as its name, which a worker must find again. A forked
    worker finds every name, but a fresh one knows nothing of a notebook. ``cloudpickle`` sends the
    code.
    """

    def __init__(self, contents: Plan | bytes) -> None:
        self._contents = contents
        self._packed: bytes | None = None
        self.needs_main = True
        """Whether a fresh worker must run the user's script to find what the plan names."""

    def open(self) -> Plan:
        return _unpacked(self._contents) if isinstance(self._contents, bytes) else self._contents

    def pack(self, *, for_fork: bool = False) -> None:
        """Pickle the plan, or raise a :class:`ConfigError` that names what cannot be sent."""
        plan = self.open()
        ways = (pickle.dumps, _by_value) if for_fork else (_by_value, _by_importable_name)
        for way in ways:
            with contextlib.suppress(Exception):
                self._packed, self.needs_main = way(plan), way is not _by_value
                return
        raise _unsendable(plan, ways)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._packed is None:
            self.pack()
        return _Parcel, (self._packed,)


@functools.lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Plan:
    plan: Plan = pickle.loads(packed)
    return plan


def _by_value(value: object) -> bytes:
    with needs_extra("workers"):
        import cloudpickle  # type: ignore[import-untyped]
    packed: bytes = cloudpickle.dumps(value)
    return packed


def _by_importable_name(value: object) -> bytes:
    packed = io.BytesIO()
    _Importable(packed).dump(value)
    return packed.getvalue()


class _Importable(pickle.Pickler):
    """Refuses the names that a fresh worker could not import."""

    def reducer_override(self, value: object) -> Any:
        is_named = isinstance(value, type | types.FunctionType)
        in_main = is_named and value.__module__ == "__main__"
        if in_main and not hasattr(sys.modules["__main__"], "__file__"):
            raise pickle.PicklingError("a worker cannot import from a notebook or a prompt")
        return NotImplemented


def _unsendable(plan: Plan, ways: tuple[Callable[[object], bytes], ...]) -> ConfigError:
    parts: list[tuple[str, object]] = [
        *zip(plan.lineup.names, plan.lineup.bots, strict=True),
        ("The config", plan.example.config),
        (f"A state of {plan.game.name}", plan.example),
        ("This mix of bots", plan),
    ]
    for name, part in parts:  # noqa: B007 - the first that fails is named below
        errors = {way: error for way in ways if (error := _error_of(way, part))}
        if len(errors) == len(ways):
            break
    return ConfigError(
        f"{name} cannot be sent to a worker. Define it at the top level of a module, "
        f"or leave workers out. {errors.get(_by_value, '')}"
    )


def _error_of(way: Callable[[object], bytes], part: object) -> Exception | None:
    try:
        way(part)
    except Exception as error:
        return error
    return None
