"""Between cards and President's masks, and the order of the cards."""

from collections.abc import Iterable

from cardrules._core.bits import set_bits
from cardrules._core.cards import DECK, SUITS, Card, Rank

RANKS = (*tuple(Rank)[1:], Rank.TWO)
"""P1: the normal order, weakest first."""
CARD_AT = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
_DECK_INDEX = tuple(card._index for card in CARD_AT)
_BIT = tuple(1 << CARD_AT.index(card) for card in DECK)


def mask_of(cards: Iterable[Card]) -> int:
    return sum([_BIT[card._index] for card in cards])


def cards_in(mask: int) -> tuple[Card, ...]:
    """In the deck's order."""
    return tuple([DECK[index] for index in sorted([_DECK_INDEX[bit] for bit in set_bits(mask)])])


def strength(rank: Rank, *, revolution: bool = False) -> int:
    """From 0 for the weakest rank to 12 for the strongest, under the order in force."""
    normal = RANKS.index(rank)
    return len(RANKS) - 1 - normal if revolution else normal


def by_strength(cards: Iterable[Card], *, revolution: bool = False) -> tuple[Card, ...]:
    """The cards as a player holds them: weakest first, then from clubs to spades."""
    return tuple(
        sorted(cards, key=lambda card: (strength(card.rank, revolution=revolution), card.suit))
    )
