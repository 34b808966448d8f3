"""Who sits where in each match of a deal.

A *side* is the seats that score together, which is one seat unless the game has partners. A *team*
is the entrants that hold a side. The teams stand in a *circle*, which turns by one side after each
match, so that every bot plays every hand. From deal to deal the circle changes its order, so that
every bot has every neighbour. If there are more teams than sides, the rest wait their turn.
"""

import functools
import itertools
import math
import random
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import attrs

from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import plain_int

Partners: TypeAlias = Iterable[Iterable[int]]
Sides: TypeAlias = tuple[tuple[int, ...], ...]
Circle: TypeAlias = tuple[tuple[int, ...], ...]
Seating: TypeAlias = tuple[int, ...]
"""The entrant in each seat."""

_MOST_LISTED = 720
"""A circle with more orders than this draws one for each deal, and does not go through them all."""


def sides_of(game: Any, config: object, partners: Partners | None) -> Sides:
    """The partners that were given, or else those that the game declares, or else none."""
    seats = list(range(game.players(config)))
    if partners is None and callable(getattr(game, "partners", None)):
        partners = game.partners(config)
    try:
        given = () if partners is None else partners
        sides = sorted(tuple(sorted(map(plain_int, side))) for side in given)
        sides = sides or [(seat,) for seat in seats]
        seated = sorted(seat for side in sides for seat in side if type(seat) is int)
        if seated == seats and {len(side) * len(sides) for side in sides} == {len(seats)}:
            return tuple(sides)
    except TypeError:
        pass
    raise ConfigError(
        f"partners takes the seats 0 to {seats[-1]} in groups of one size, "
        f"such as [(0, 2), (1, 3)], not {shown(partners)}."
    )


def circle_of(teams: Iterable[Iterable[int]], names: Sequence[str]) -> Circle:
    """Sorted by name, so that the order in which the bots were given leaves no trace."""
    circle = [tuple(sorted(team, key=names.__getitem__)) for team in teams]
    return tuple(sorted(circle, key=lambda team: (circle.count(team), [names[e] for e in team])))


@attrs.frozen
class Schedule:
    """Each circle plays each deal."""

    sides: Sides
    circles: tuple[Circle, ...]

    def seatings(self, seed: int, deal: int) -> list[Seating]:
        """One for each match of that deal."""
        seatings = []
        for circle in self.circles:
            teams = _order(circle, seed, deal)
            places = list(range(len(self.sides)))
            if len(teams) < len(places):  # Some teams sit twice, and not always apart.
                random.Random(f"{seed}:{deal}:places").shuffle(places)
            has_mixed_team = any(len(set(team)) > 1 for team in teams)
            for turn in range(len(teams)):
                for swap in range(len(teams[0]) if has_mixed_team else 1):
                    seated = {
                        seat: teams[(place - turn) % len(teams)][member - swap]
                        for place, side in zip(places, self.sides, strict=True)
                        for member, seat in enumerate(side)
                    }
                    seatings.append(tuple(seated[seat] for seat in sorted(seated)))
        return seatings


def _order(circle: Circle, seed: int, deal: int) -> Circle:
    """The first team stays first, since the circle will turn."""
    if orders := _all_orders(circle):
        lap, place = divmod(deal, len(orders))
        return orders[_shuffled(len(orders), seed, lap)[place]]
    rng = random.Random(f"{seed}:{deal}")
    first, *rest = [tuple(rng.sample(team, len(team))) for team in circle]
    return (first, *rng.sample(rest, len(rest)))


@functools.lru_cache(maxsize=8)
def _all_orders(circle: Circle) -> list[Circle]:
    """Empty if there are too many."""
    within_teams = math.factorial(len(circle[0])) ** len(circle)
    if math.factorial(len(circle) - 1) * within_teams > _MOST_LISTED:
        return []
    orders = (
        (first, *others)
        for first, *rest in itertools.product(*map(itertools.permutations, circle))
        for others in itertools.permutations(rest)
    )
    return list(dict.fromkeys(orders))


@functools.lru_cache(maxsize=8)
def _shuffled(count: int, seed: int, lap: int) -> list[int]:
    return random.Random(f"{seed}:{lap}").sample(range(count), count)
