"""Who takes part, and who sits where in each match of a deal.

An *entrant* is one row of the result: a bot with one seat or several.

A *side* is the seats that score together, which is one seat unless the game has partners. A *team*
is the entrants that hold a side. The teams stand in a *circle*, which turns by one side after each
match, so that every bot plays every hand. From deal to deal the circle changes its order, so that
every bot has every neighbour. If there are more teams than sides, the rest wait their turn.
"""

import copy
import functools
import itertools
import math
import random
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import plain_int
from cardrules.bots import Bot

Bots: TypeAlias = Bot | Sequence[Bot] | Mapping[str, Bot]
Partners: TypeAlias = Iterable[Iterable[int]]
Sides: TypeAlias = tuple[tuple[int, ...], ...]
Circle: TypeAlias = tuple[tuple[int, ...], ...]
Seating: TypeAlias = tuple[int, ...]
"""The entrant in each seat."""

_MOST_LISTED = 720
"""A circle with more orders than this draws one for each deal, and does not go through them all."""


# Who takes part.


@attrs.frozen
class Lineup:
    """The name and the bot of each entrant."""

    names: tuple[str, ...]
    bots: tuple[Bot, ...]


def line_up(bots: Bots, against: Bots | None, players: int) -> tuple[Lineup, list[int]]:
    """The entrants, and the one that was given for each seat."""
    entrants, order = named_entrants("bots", bots)
    if against is not None:
        rivals, turns = named_entrants("against", against)
        free = players - len(order)
        if free < len(turns):
            raise ConfigError(
                f"The game has {players} seats, too few for {len(order)} against {len(turns)}."
            )
        order += [len(entrants) + turns[seat % len(turns)] for seat in range(free)]
        entrants += rivals
    if len(order) != players:
        raise ConfigError(
            f"The game has {players} seats, and bots fills {len(order)}. "
            "Give one bot a seat, or fewer and against=, which fills the rest."
        )
    return lineup_of(entrants), order


def lineup_of(entrants: Sequence[tuple[str, Bot]]) -> Lineup:
    """The line-up of those bots, in which a name that is taken gets a number."""
    names: list[str] = []
    for name, _ in entrants:
        spellings = (name, *(f"{name} #{number}" for number in range(2, len(entrants) + 2)))
        names.append(next(each for each in spellings if each not in names))
    return Lineup(tuple(names), tuple(bot for _, bot in entrants))


def named_entrants(argument: str, given: Bots) -> tuple[list[tuple[str, Bot]], list[int]]:
    """The named bots, and which of them takes each seat."""
    if isinstance(given, Mapping):
        entrants, order = list(given.items()), list(range(len(given)))
    else:
        seated = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
        distinct = {id(bot): bot for bot in seated}
        entrants = [(_name_of(bot), bot) for bot in distinct.values()]
        order = [list(distinct).index(id(bot)) for bot in seated]
    if not entrants:
        raise ConfigError(f"{argument} takes at least one bot.")
    for name, bot in entrants:
        _check_bot(argument, name, bot)
    return entrants, order


def one_entrant(argument: str, given: Bots) -> tuple[str, Bot]:
    """The name and the bot of an argument that takes only one."""
    entrant, *others = named_entrants(argument, given)[0]
    if others:
        raise ConfigError(f"{argument} takes one bot, not {len(others) + 1}.")
    return entrant


def fresh_copy(bot: Bot, seed: int) -> Bot:
    """A deep copy, in which every random number generator starts anew from ``seed``.

    Otherwise all copies would draw the same numbers, and their luck would pass for skill.
    """
    copies: dict[int, Any] = {}
    twin, seeds = copy.deepcopy(bot, copies), random.Random(seed)
    for original, part in copies.items():
        if id(part) != original:
            _reseed(part, seeds)
    return twin


def _reseed(part: Any, seeds: random.Random) -> None:
    numpy = sys.modules.get("numpy.random")  # If nothing has imported it, no bot holds its types.
    if isinstance(part, random.Random):
        part.seed(seeds.getrandbits(128))
    elif numpy and isinstance(part, numpy.RandomState):
        part.set_state(type(part._bit_generator)(seeds.getrandbits(128)).state)
    elif numpy and isinstance(part, numpy.Generator | numpy.BitGenerator):
        bits = getattr(part, "bit_generator", part)
        bits.__init__(seeds.getrandbits(128))  # Setting its state would not reach what it spawns.


def _name_of(bot: object) -> str:
    if isinstance(bot, functools.partial):
        return _name_of(bot.func)
    return str(getattr(bot, "__name__", type(bot).__name__))


def _check_bot(argument: str, name: object, bot: object) -> None:
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise ConfigError(f"A bot's name takes one line of printable text, not {shown(name)}.")
    if isinstance(bot, type):
        raise ConfigError(f"{argument} takes a bot, not its class: write {bot.__name__}().")
    if not callable(bot):
        raise ConfigError(f"{argument} takes functions of (view, rng), not {shown(bot)}.")
    try:
        copy.deepcopy(bot)
    except Exception as error:
        raise ConfigError(
            f"Each seat gets its own copy of {name}, but copy.deepcopy fails on it: {error}"
        ) from error


# Who sits where.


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
    """The teams sorted by name, so that the order in which they were given leaves no trace."""
    circle = [tuple(sorted(team, key=names.__getitem__)) for team in teams]
    return tuple(sorted(circle, key=lambda team: (circle.count(team), [names[e] for e in team])))


@attrs.frozen
class Schedule:
    """Who sits where in every match of a run. Each circle plays each deal."""

    sides: Sides
    circles: tuple[Circle, ...]

    def seatings(self, seed: int, deal: int) -> list[Seating]:
        """The seating of each match of that deal."""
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
    """The circle's order for that deal. The first team stays first, since the circle will turn."""
    if orders := _all_orders(circle):
        lap, place = divmod(deal, len(orders))
        return orders[_shuffled(len(orders), seed, lap)[place]]
    rng = random.Random(f"{seed}:{deal}")
    first, *rest = [tuple(rng.sample(team, len(team))) for team in circle]
    return (first, *rng.sample(rest, len(rest)))


@functools.lru_cache(maxsize=8)
def _all_orders(circle: Circle) -> list[Circle]:
    """Every distinct order of the circle, or none if there are too many."""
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
