"""Testing a new bot against an old one."""

import os
from collections.abc import Mapping
from concurrent.futures import Executor
from typing import Any, TypeVar

from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole
from cardrules._core.own_states import example_state
from cardrules._core.protocols import Game
from cardrules.arena._comparison import FIELD, NEW, OLD, Comparison, ComparisonTally
from cardrules.arena._conduct import conduct
from cardrules.arena._intervals import CONFIDENCE
from cardrules.arena._limit import STARTUP_SECONDS, checked_number, limit_of
from cardrules.arena._lineup import Bots, lineup_of, named_entrants
from cardrules.arena._plan import Plan
from cardrules.arena._progress import Progress
from cardrules.arena._seating import Partners, Schedule, circle_of, sides_of
from cardrules.bots import Bot

C = TypeVar("C")

MAX_DEALS = 5000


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
    log: str | os.PathLike[str] | None = None,
    records: bool = False,
    overwrite: bool = False,
) -> Comparison:
    """Whether ``new`` scores more than ``old``. It plays deals until the answer is clear.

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
    lineup = lineup_of([_one_bot(argument, bot) for argument, bot in given.items()])
    rivals = [FIELD] * (len(sides) - 1)
    tables = [[NEW, OLD]] if against is None else [[NEW, *rivals], [OLD, *rivals]]
    circles = [circle_of([[e] * len(sides[0]) for e in table], lineup.names) for table in tables]
    limit = limit_of(move_seconds, startup_seconds)
    plan = Plan(example, lineup, Schedule(sides, tuple(circles)), seed, max_rounds, limit, records)
    tally = ComparisonTally(plan, float(confidence), margin)
    conduct(
        tally, checked_whole("max_deals", max_deals, 1), workers, executor, progress, log, overwrite
    )
    return tally.result()


def _one_bot(argument: str, given: Bots) -> tuple[str, Bot]:
    entrant, *others = named_entrants(argument, given)[0]
    if others:
        raise ConfigError(f"{argument} takes one bot, not {len(others) + 1}.")
    return entrant
