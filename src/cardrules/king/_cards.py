"""Between cards and King's masks."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from cardrules._core.bits import set_bits
from cardrules._core.cards import DECK, SUITS, Card, Suit
from cardrules.king import _rules as rules

T = TypeVar("T")

_CLUBS, _DIAMONDS, _HEARTS, _SPADES = SUIT_MASKS = tuple(rules.suit_of(13 * n) for n in range(4))
_MOST_KEPT = 8192


class Listing(Generic[T]):
    """Lists what stands for each card of a mask, in the deck's order."""

    __slots__ = ("_by_card", "of_suit")

    def __init__(self, by_card: Sequence[T]) -> None:
        self._by_card = by_card
        self.of_suit: dict[int, tuple[T, ...]] = {}
        """Few holdings in one suit are common, so the first ones met are kept."""

    def of(self, cards: int) -> tuple[T, ...]:
        known = self.of_suit
        try:
            return (
                known[cards & _CLUBS]
                + known[cards & _DIAMONDS]
                + known[cards & _HEARTS]
                + known[cards & _SPADES]
            )
        except KeyError:
            return sum([self._listed(cards & suit) for suit in SUIT_MASKS], ())

    def _listed(self, cards: int) -> tuple[T, ...]:
        listed = tuple([self._by_card[bit] for bit in set_bits(cards)])
        if len(self.of_suit) < _MOST_KEPT:
            self.of_suit[cards] = listed
        return listed


cards_in = Listing(DECK).of


def mask_of(cards: Iterable[Card]) -> int:
    return sum([1 << card._index for card in cards])


def suit_mask(suit: Suit | None) -> int:
    return 0 if suit is None else SUIT_MASKS[SUITS.index(suit)]


def other_suits(cards: int) -> int:
    """All the cards of the suits that are not among ``cards``."""
    return sum([suit for suit in SUIT_MASKS if not suit & cards])
