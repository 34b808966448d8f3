"""Seeing a run through: its deals go into a tally, and whatever stops it keeps the result."""

import os
from concurrent.futures import Executor

from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole
from cardrules.arena._batch import Batch
from cardrules.arena._errors import ArenaError, BotError, Interrupted
from cardrules.arena._log import LogFailed, logging_to
from cardrules.arena._match import Faulted
from cardrules.arena._parcel import Parcel
from cardrules.arena._program import stop_idle_programs
from cardrules.arena._progress import Progress, reporting
from cardrules.arena._tally import Tally
from cardrules.arena._workers import WorkerFailed, play_deals


class _Settled(Exception):
    """The tally needs no more deals."""


def conduct(
    tally: Tally,
    deals: int,
    workers: int | None,
    executor: Executor | None,
    progress: bool | Progress | None,
    log: str | os.PathLike[str] | None,
    overwrite: bool,
) -> None:
    if executor is not None and not isinstance(executor, Executor):
        raise ConfigError(
            f"executor takes a concurrent.futures.Executor, not {shown(executor)}. "
            "A Dask client has one: client.get_executor()."
        )
    workers = None if workers is None else checked_whole("workers", workers, 1)

    def take(batch: Batch) -> None:
        for deal in batch.deals:
            tally.add(deal)
            write(deal)
            if tally.is_settled:
                raise _Settled
        if batch.fault:
            raise Faulted(batch.fault)
        report(tally.deals, deals)

    try:
        with logging_to(log, tally.plan, overwrite) as write, reporting(progress) as report:
            report(0, deals)
            play_deals(Parcel(tally.plan), deals, workers, executor, take)
    except _Settled:
        pass
    except LogFailed as stop:
        raise ArenaError(str(stop), tally.result()) from stop.__cause__
    except Faulted as stop:
        raise BotError(tally.plan, stop.fault, tally.result()) from None
    except WorkerFailed as stop:
        cause = stop.__cause__
        message = f"A worker failed ({type(cause).__name__}): {cause}"
        raise ArenaError(message, tally.result()) from cause
    except KeyboardInterrupt as stop:
        interrupted = Interrupted("The run was interrupted.", tally.result())
        raise interrupted.with_traceback(stop.__traceback__) from None
    finally:
        stop_idle_programs()
