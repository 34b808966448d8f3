"""Between cards and King's masks."""

from collections.abc import Iterable

from cardrules._core.bits import set_bits
from cardrules._core.byte_tables import byte_tables, look_up
from cardrules._core.cards import DECK, SUITS, Card, Suit
from cardrules.king import _rules as rules

_CARD_TABLES = byte_tables(lambda cards: [DECK[bit] for bit in set_bits(cards)])


def mask_of(cards: Iterable[Card]) -> int:
    return sum([1 << card._index for card in cards])


def cards_in(mask: int) -> tuple[Card, ...]:
    """In the deck's order."""
    return look_up(_CARD_TABLES, mask)


def suit_mask(suit: Suit | None) -> int:
    return 0 if suit is None else rules.suit_of(13 * SUITS.index(suit))
