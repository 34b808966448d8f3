"""A ruling in brief, for the heuristic and the kernels, which do not run its effects."""

import functools
from typing import NamedTuple

from cardrules.president._config import Mode
from cardrules.president._rulebook import Rulebook, Ruling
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
    pile, waiting = ruling.covered, [order.effect for order in ruling.waiting]
    for order in ruling.at_once:
        pile = order.effect._left_on(pile)
    closes = Close() in waiting
    if closes or pile.config.mode is Mode.QUICK:
        waiting = []
    skips = sum([effect.seats for effect in waiting if isinstance(effect, Skip)])
    binds = Bind() in waiting and not (pile.top and pile.top.is_sequence)
    sheds = sum([it.cards for it, _ in ruling.at_once if isinstance(it, HandOn | Discard)])
    return Outcome(rulebook.shared(pile), closes, skips, binds, ruling.fouls, sheds)
