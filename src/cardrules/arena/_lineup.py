"""Who takes part, under what name, and the copy of a bot that each seat plays with."""

import copy
import functools
import random
import sys
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from cardrules._core.errors import ConfigError, shown
from cardrules.bots import Bot

Bots: TypeAlias = Bot | Sequence[Bot] | Mapping[str, Bot]


@attrs.frozen
class Lineup:
    """An *entrant* is one row of the result: a bot with one seat or several."""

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
    """A name that is taken gets a number."""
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
        _check(argument, name, bot)
    return entrants, order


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


def _check(argument: str, name: object, bot: object) -> None:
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
