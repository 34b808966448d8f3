"""The three ways to measure bots. Each makes a plan, and plays its deals into a tally."""

import os
from collections.abc import Mapping
from concurrent.futures import Executor
from typing import Any, TypeVar

from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole
from cardrules._core.own_states import example_state
from cardrules._core.protocols import Game
from cardrules.arena._errors import ArenaError, BotError, Interrupted
from cardrules.arena._lineup import (
    Bots,
    Partners,
    Schedule,
    circle_of,
    line_up,
    lineup_of,
    named_entrants,
    one_entrant,
    sides_of,
)
from cardrules.arena._match import Faulted, Plan
from cardrules.arena._process_bot import stop_idle_programs
from cardrules.arena._reporting import LogFailed, Progress, logging_to, showing_progress
from cardrules.arena._result import FIELD, NEW, OLD, Comparison, Result, Tournament
from cardrules.arena._statistics import CONFIDENCE
from cardrules.arena._tally import ComparisonTally, RatingTally, Tally
from cardrules.arena._time_limit import STARTUP_SECONDS, checked_number, limit_of
from cardrules.arena._workers import Batch, WorkerFailed, play_deals
from cardrules.bots import Bot

C = TypeVar("C")

MAX_DEALS = 5000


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
    partners: Partners | None = None,
    move_seconds: float | None = None,
    startup_seconds: float = STARTUP_SECONDS,
    forfeit: bool = False,
    log: str | os.PathLike[str] | None = None,
    records: bool = False,
    overwrite: bool = False,
) -> Result:
    """Play ``deals`` different matches, each until every bot has had every hand.

    The bots' order around the table changes from deal to deal, so every seating counts equally.

    :param bots: One bot, a list of them, or a dict from names to bots. A bot that is in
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
    :param partners: The seats that play together, such as ``[(0, 2), (1, 3)]``. The bots that
        were given for them stay partners. By default the game's own ``partners(config)``, if any.
    :param move_seconds: The most that a bot may take over a move. By default there is no limit.
    :param startup_seconds: Added to that for a bot's first move on each worker.
    :param forfeit: Whether a bot that fails loses that match, and the run goes on. Random play
        finishes its seat, and its side gets the table's worst score and no win.
    :param log: A ``.jsonl`` or ``.csv`` file that gets each deal's scores as it is finished.
    :param records: Whether a ``.jsonl`` log also gets the record of each match.
    :param overwrite: Whether the log may replace a file that exists.
    :raises BotError: A bot raised, made an illegal move or ran out of time, without ``forfeit``.
    :raises ArenaError: A worker was lost, or the log could not be written.
    :raises Interrupted: Ctrl-C. Like the other two, it has the ``result`` so far.
    """
    example = example_state(game, config)
    sides = sides_of(game, example.config, partners)
    lineup, order = line_up(bots, against, game.players(example.config))
    circle = circle_of([[order[seat] for seat in side] for side in sides], lineup.names)
    limit = limit_of(move_seconds, startup_seconds)
    schedule = Schedule(sides, (circle,))
    tally = Tally(Plan(example, lineup, schedule, seed, max_rounds, limit, records, forfeit))
    _play(tally, checked_whole("deals", deals, 1), workers, executor, progress, log, overwrite)
    return tally.result()


def compare(
    game: Game[C, Any, Any, Any, Any, Any],
    new: Bot | Mapping[str, Bot],
    old: Bot | Mapping[str, Bot],
    *,
    against: Bot | Mapping[str, Bot] | None = None,
    config: C | None = None,
    max_deals: int = MAX_DEALS,
    confidence: float = CONFIDENCE,
    margin: float = 0,
    seed: int | None = None,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | Progress | None = None,
    partners: Partners | None = None,
    move_seconds: float | None = None,
    startup_seconds: float = STARTUP_SECONDS,
    forfeit: bool = False,
    log: str | os.PathLike[str] | None = None,
    records: bool = False,
    overwrite: bool = False,
) -> Comparison:
    """Whether ``new`` scores better than ``old``. It plays deals until the answer is clear.

    Both bots play every hand of each deal. The test is made for a look after every deal, so
    stopping early does not add to its errors. The other arguments and the errors are those of
    :func:`run`.

    :param new: A bot, or a dict from its name to it. So are ``old`` and ``against``.
    :param against: Fills the other seats, for each of the two in turn. Without it they share a
        table.
    :param max_deals: Where to give up, with the verdict ``"undecided"``.
    :param confidence: Of two bots that are equally good, one is wrongly called better with a
        chance of at most ``1 - confidence``.
    :param margin: A difference in score too small to matter. The test stops as ``"equal"`` once
        the whole interval lies within it.
    """
    if not 0.5 <= checked_number("confidence", confidence) < 1:
        raise ConfigError(f"confidence takes a number such as 0.95, not {shown(confidence)}.")
    margin = checked_number("margin", margin, may_be_zero=True)
    example = example_state(game, config)
    sides = sides_of(game, example.config, partners)
    given = {"new": new, "old": old} | ({} if against is None else {"against": against})
    lineup = lineup_of([one_entrant(argument, bot) for argument, bot in given.items()])
    rivals = [FIELD] * (len(sides) - 1)
    tables = [[NEW, OLD]] if against is None else [[NEW, *rivals], [OLD, *rivals]]
    circles = [circle_of([[e] * len(sides[0]) for e in table], lineup.names) for table in tables]
    limit = limit_of(move_seconds, startup_seconds)
    schedule = Schedule(sides, tuple(circles))
    plan = Plan(example, lineup, schedule, seed, max_rounds, limit, records, forfeit)
    tally = ComparisonTally(plan, float(confidence), margin)
    _play(
        tally, checked_whole("max_deals", max_deals, 1), workers, executor, progress, log, overwrite
    )
    return tally.result()


def tournament(
    game: Game[C, Any, Any, Any, Any, Any],
    bots: Bots,
    *,
    config: C | None = None,
    deals: int = 200,
    seed: int | None = None,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | Progress | None = None,
    partners: Partners | None = None,
    move_seconds: float | None = None,
    startup_seconds: float = STARTUP_SECONDS,
    forfeit: bool = False,
    log: str | os.PathLike[str] | None = None,
    records: bool = False,
    overwrite: bool = False,
) -> Tournament:
    """Rate two bots or more, whatever the number of seats.

    Each deal is played once for each bot, at tables that are mixed anew, and every bot plays every
    hand. In a game with partners, a bot is its own partner. The other arguments and the errors are
    those of :func:`run`.

    :param bots: A list of bots, or a dict from names to bots.
    """
    example = example_state(game, config)
    sides = sides_of(game, example.config, partners)
    lineup = lineup_of(named_entrants("bots", bots)[0])
    if len(lineup.names) < 2:
        raise ConfigError("A tournament takes at least two different bots.")
    teams = [[entrant] * len(sides[0]) for entrant in range(len(lineup.names))]
    schedule = Schedule(sides, (circle_of(teams, lineup.names),))
    limit = limit_of(move_seconds, startup_seconds)
    tally = RatingTally(Plan(example, lineup, schedule, seed, max_rounds, limit, records, forfeit))
    _play(tally, checked_whole("deals", deals, 1), workers, executor, progress, log, overwrite)
    return tally.result()


class _Settled(Exception):
    """The tally needs no more deals."""


def _play(
    tally: Tally,
    deals: int,
    workers: int | None,
    executor: Executor | None,
    progress: bool | Progress | None,
    log: str | os.PathLike[str] | None,
    overwrite: bool,
) -> None:
    """Play deals into the tally and the log. Whatever stops that carries the result so far."""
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
        with logging_to(log, tally.plan, overwrite) as write, showing_progress(progress) as report:
            report(0, deals)
            play_deals(tally.plan, deals, workers, executor, take)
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
