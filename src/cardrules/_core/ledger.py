"""What play proves about the hands, as one seat has seen it.

A game's witness follows a deal and writes these entries, in the order in which things happened.
Its sampler then draws hands that agree with them, and needs to know no rule.
"""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from cardrules._core.pack import CardSet


class Shown(NamedTuple):
    """Cards left a hand in sight of all."""

    seat: int
    cards: CardSet


class Held(NamedTuple):
    """At this moment a seat held from ``least`` to ``most`` of some cards."""

    seat: int
    cards: CardSet
    least: int
    most: int

    def missed_by(self, hand: CardSet) -> int:
        """How many cards the hand has too few or too many."""
        count = (hand & self.cards).bit_count()
        return max(self.least - count, count - self.most, 0)


class Pick(Enum):
    """Which of its cards a seat has to give."""

    ANY = auto()
    STRONGEST = auto()
    WEAKEST = auto()


class Moved(NamedTuple):
    """Cards went face down from one hand to another."""

    giver: int
    receiver: int
    size: int
    cards: CardSet
    """Empty unless the viewer is one of the two seats."""
    pick: Pick


Entry: TypeAlias = Shown | Held | Moved
Ledger: TypeAlias = list[Entry]
