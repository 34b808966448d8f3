"""A ruling in brief, for the heuristic, arrays and kernels, which do not run its effects."""

import functools
from itertools import product
from typing import NamedTuple

from cardrules._core.memory import kept_by_config
from cardrules._core.pack import weakest
from cardrules.president._config import Config, Mode
from cardrules.president._rulebook import Rulebook, Ruling, rulebook_of
from cardrules.president.rules import Bind, Close, Discard, HandOn, Pile, Shape, Skip


class Outcome(NamedTuple):
    """What a legal play leads to."""

    pile: Pile
    """With the play on top, even if the play closes the trick."""
    closes: bool
    skips: int
    binds: bool
    fouls: bool
    sheds: int
    """How many more cards its seat then hands on or discards."""


def outcome_of(rulebook: Rulebook, pile: Pile, play: Shape, bound: bool = False) -> Outcome | None:
    """``None`` if the play is illegal."""
    ruling = rulebook.ruling(pile, play, bound)
    return None if ruling.objection else _in_brief(rulebook, ruling)


@functools.lru_cache(maxsize=1 << 14)
def _in_brief(rulebook: Rulebook, ruling: Ruling) -> Outcome:
    pile, deferred = ruling.covered, [each.effect for each in ruling.deferred]
    for each in ruling.at_once:
        pile = each.effect._left_on(pile)
    closes = Close() in deferred
    if closes or pile.config.mode is Mode.QUICK:
        deferred = []
    skips = sum([effect.seats for effect in deferred if isinstance(effect, Skip)])
    binds = Bind() in deferred and not (pile.top and pile.top.is_sequence)
    sheds = sum([it.cards for it, _ in ruling.at_once if isinstance(it, HandOn | Discard)])
    return Outcome(rulebook.shared(pile), closes, skips, binds, ruling.fouls, sheds)


@kept_by_config
def effects_under(config: Config) -> frozenset[type]:
    """The kinds of effect that the rules give to any opening, or to a plain set put on another.

    Every pile that play can reach would be too many to ask about.
    """
    rulebook = rulebook_of(config)
    repertoire, pack = rulebook.repertoire, rulebook.repertoire.pack
    every = dict.fromkeys([it.shape for it in repertoire.plays_in(0, pack.whole) if it.shape])
    groups = [weakest(rank, count) for rank in pack.of_strength[:-1] for count in (1, 2, 3, 4)]
    sets = [shape for cards in groups if (shape := repertoire.play(0, cards).shape)]
    asked = [(rulebook.empty_pile(False), shape) for shape in every]
    for empty, top in product(map(rulebook.empty_pile, (False, True)), sets):
        asked.append((empty, top))
        if (led := outcome_of(rulebook, empty, top)) and not led.closes:
            asked += [(led.pile, shape) for shape in sets if shape.count == top.count]
    rulings = [rulebook.ruling(pile, shape, False) for pile, shape in asked]
    return frozenset([type(each.effect) for it in rulings for each in (*it.at_once, *it.deferred)])
