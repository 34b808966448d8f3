"""Rating any number of bots."""

import os
from concurrent.futures import Executor
from typing import Any, TypeVar, cast

import attrs

from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.errors import ConfigError
from cardrules._core.options import checked_whole
from cardrules._core.own_states import example_state
from cardrules._core.protocols import Game
from cardrules.arena._batch import Deal
from cardrules.arena._conduct import conduct
from cardrules.arena._intervals import Estimate
from cardrules.arena._limit import STARTUP_SECONDS, limit_of
from cardrules.arena._lineup import Bots, lineup_of, named_entrants
from cardrules.arena._plan import Plan
from cardrules.arena._progress import Progress
from cardrules.arena._ratings import Duels
from cardrules.arena._result import Result, Standing, cells_of, columns_of
from cardrules.arena._seating import Partners, Schedule, circle_of, sides_of
from cardrules.arena._tally import Tally

C = TypeVar("C")


@attrs.frozen
class RatedStanding(Standing):
    """How one bot did in a tournament. ``seats`` is the most that it held in one match."""

    rating: Estimate
    """On the Elo scale, with 0 as the mean of these bots."""


@attrs.frozen(kw_only=True, repr=False)
class Tournament(Result):
    """A :class:`Result` with ratings."""

    standings: tuple[RatedStanding, ...]
    """From the best rating down. Empty if no deal was finished."""

    def __getitem__(self, bot: int | str) -> RatedStanding:
        return cast(RatedStanding, super().__getitem__(bot))

    def _cells(self, standing: Standing) -> list[tuple[str, str]]:
        _seats, *figures = super()._cells(standing)
        return [*cells_of("rating", self[standing.name].rating, "+z.0f"), *figures]

    def _csv_row(self, standing: Standing) -> dict[str, object]:
        return super()._csv_row(standing) | columns_of("rating", self[standing.name].rating)


class _RatingTally(Tally):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._duels = Duels(len(plan.lineup.names))

    def add(self, deal: Deal) -> None:
        super().add(deal)
        self._duels.add(deal)

    def result(self) -> Tournament:
        result = super().result()
        rated = [
            RatedStanding(**attrs.asdict(standing, recurse=False), rating=rating)
            for standing, rating in zip(result.standings, self._duels.ratings(), strict=True)
        ]
        rated.sort(key=lambda standing: (-round(standing.rating.mean, 6), standing.name))
        return Tournament(**{**attrs.asdict(result, recurse=False), "standings": tuple(rated)})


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
    tally = _RatingTally(Plan(example, lineup, schedule, seed, max_rounds, limit, records))
    conduct(tally, checked_whole("deals", deals, 1), workers, executor, progress, log, overwrite)
    return tally.result()
