"""Between cards and King's masks."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from cardrules._core.bits import set_bits
from cardrules._core.byte_tables import ByteTables, byte_tables, look_up
from cardrules._core.cards import DECK, SUITS, Card, Suit
from cardrules.king import _rules as rules

T = TypeVar("T")

SUIT_MASKS = tuple(rules.suit_of(13 * n) for n in range(4))
_OTHER_SUITS = tuple(sum([SUIT_MASKS[n] for n in set_bits(15 ^ suits)]) for suits in range(16))


def listing(by_card: Sequence[T]) -> ByteTables[T]:
    """Tables from a mask to what stands for each of its cards, in the deck's order."""
    return byte_tables(lambda cards: [by_card[bit] for bit in set_bits(cards)])


_CARDS = listing(DECK)


def cards_in(mask: int) -> tuple[Card, ...]:
    return look_up(_CARDS, mask)


def mask_of(cards: Iterable[Card]) -> int:
    return sum([1 << card._index for card in cards])


def suit_mask(suit: Suit | None) -> int:
    return 0 if suit is None else SUIT_MASKS[SUITS.index(suit)]


def other_suits(cards: int) -> int:
    """All the cards of the suits that are not among ``cards``."""
    return _OTHER_SUITS[rules.suits_in(cards)]
