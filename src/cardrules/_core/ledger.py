"""What play proves about the hands, as one seat has seen it.

A game's witness follows a deal and writes these entries, in the order in which things happened.
Its sampler then draws hands that agree with them, and needs to know no rule.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from cardrules._core.pack import (
    CardSet,
    every_copy,
    holds,
    size,
    stronger_than,
    strongest,
    together,
    weaker_than,
    weakest,
)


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
        count = size(hand & self.cards)
        return max(self.least - count, count - self.most, 0)


class Lacked(NamedTuple):
    """At this moment a seat held none of these groups of cards whole."""

    seat: int
    groups: tuple[CardSet, ...]

    def missed_by(self, hand: CardSet) -> int:
        return sum([holds(hand, group) for group in self.groups])


class FirstHolder(NamedTuple):
    """At this moment a seat was the lowest to hold a card. Seat 0 also is if nobody held it."""

    seat: int
    card: CardSet


class Pick(Enum):
    """Which of its cards a seat has to give."""

    ANY = auto()
    STRONGEST = auto()
    WEAKEST = auto()

    def missed_by(self, given: CardSet, kept: CardSet) -> int:
        """How many cards were kept that should have gone instead."""
        if self is Pick.STRONGEST:
            return size(kept & stronger_than(weakest(given, 1)))
        return size(kept & weaker_than(strongest(given, 1))) if self is Pick.WEAKEST else 0


class Moved(NamedTuple):
    """Cards went face down from one hand to another."""

    giver: int
    receiver: int
    size: int
    cards: CardSet
    """Empty unless the viewer is one of the two seats."""
    pick: Pick


Entry: TypeAlias = Shown | Held | Lacked | FirstHolder | Moved
Ledger: TypeAlias = list[Entry]


def lacking(seat: int, groups: Sequence[CardSet]) -> Ledger:
    """That a seat held none of the groups, in the fewest facts: most are ruled out by one card."""
    alone = every_copy(together([group for group in groups if size(group) == 1]))
    return [Held(seat, alone, 0, 0), Lacked(seat, tuple([it for it in groups if not it & alone]))]
