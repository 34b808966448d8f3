"""The one call that runs the arena."""

from concurrent.futures import Executor
from typing import Any, TypeVar

from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.dealing import seed_or_drawn
from cardrules._core.errors import ConfigError, shown
from cardrules._core.numbers import checked_whole
from cardrules._core.protocols import Game
from cardrules.arena._errors import ArenaError, BotError, Interrupted
from cardrules.arena._lineup import Bots, line_up
from cardrules.arena._match import Faulted, Plan
from cardrules.arena._progress import Progress, reporting
from cardrules.arena._result import Result
from cardrules.arena._tally import Batch, Tally, play_batch
from cardrules.arena._workers import WorkerFailed, on_executor, on_processes

C = TypeVar("C")

_USUAL_CLUSTER = 32


def run(
    game: Game[C, Any, Any, Any, Any, Any],
    bots: Bots,
    *,
    against: Bots | None = None,
    config: C | None = None,
    deals: int = 200,
    seed: int | None = None,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | Progress | None = None,
) -> Result:
    """Play ``deals`` different matches, each once for every rotation of the seats.

    :param bots: One bot, a list in seat order, or a dict from names to bots. A bot that is in
        the list twice gets one row. Each seat of each match plays with its own ``deepcopy``.
    :param against: Fills the seats that are left. Several take turns to do so.
    :param config: The game's options, if not the default ones.
    :param seed: Decides the cards and the bots' random numbers, whatever the workers. Leave it
        out for a bot that you do not trust: a small seed can be guessed.
    :param max_rounds: Where a match with no limit ends.
    :param workers: How many processes to start. With ``executor``, how many of its workers to
        keep busy, if more than 32. With neither, the matches are played in this process.
    :param executor: Plays the matches, and is left running.
    :param progress: Whether to draw a bar on standard error, which by default a terminal gets,
        or a function to call with the deals done and the deals in all.
    :raises BotError: A bot raised or made an illegal move.
    :raises ArenaError: A worker was lost.
    :raises Interrupted: Ctrl-C. Like the other two, it has the ``result`` so far.
    """
    if not isinstance(game, Game):
        raise ConfigError(f"game takes a game, such as cardrules.king, not {shown(game)}.")
    if executor is not None and not isinstance(executor, Executor):
        raise ConfigError(
            f"executor takes a concurrent.futures.Executor, not {shown(executor)}. "
            "A Dask client has one: client.get_executor()."
        )
    deals = checked_whole("deals", deals, 1)
    workers = None if workers is None else checked_whole("workers", workers, 1)
    example = game.new_game(game.Config() if config is None else config, seed=0)
    lineup = line_up(bots, against, game.players(example.config))
    plan = Plan(example, lineup, seed_or_drawn(seed), checked_whole("max_rounds", max_rounds, 1))
    tally = Tally()

    def take(batch: Batch) -> None:
        nonlocal tally
        tally += batch.tally
        if batch.fault:
            raise Faulted(batch.fault)
        report(tally.deals, deals)

    try:
        with reporting(progress) as report:
            report(0, deals)
            if executor is not None:
                on_executor(executor, workers or _USUAL_CLUSTER, plan, deals, take)
            elif workers is not None and workers > 1:
                on_processes(workers, plan, deals, take)
            else:
                for deal in range(deals):
                    take(play_batch(plan, deal, 1))
    except Faulted as stop:
        raise BotError(plan, stop.fault, _result(plan, tally)) from None
    except WorkerFailed as stop:
        cause = stop.__cause__
        message = f"A worker failed ({type(cause).__name__}): {cause}"
        raise ArenaError(message, _result(plan, tally)) from cause
    except KeyboardInterrupt as stop:
        interrupted = Interrupted("The run was interrupted.", _result(plan, tally))
        raise interrupted.with_traceback(stop.__traceback__) from None
    return _result(plan, tally)


def _result(plan: Plan, tally: Tally) -> Result:
    return Result(
        game=plan.example.game.name,
        config=plan.example.config,
        max_rounds=plan.max_rounds,
        seed=plan.seed,
        deals=tally.deals,
        matches=tally.deals * len(plan.lineup.order),
        standings=tally.standings(plan.lineup),
    )
