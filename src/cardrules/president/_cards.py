"""Between cards and President's masks, and the order of the cards."""

import contextlib
from collections.abc import Iterable

from cardrules._core.bits import set_bits
from cardrules._core.cards import DECK, JOKERS, SUITS, Card, Rank, as_cards, as_rank
from cardrules._core.errors import FormatError
from cardrules.president._masks import BOTH_JOKERS, CLUBS, JOKER

RANKS = (*tuple(Rank)[1:], Rank.TWO)
"""P1: the normal order, weakest first."""
CARD_AT = (*(Card(rank, suit) for rank in RANKS for suit in SUITS), *JOKERS)
"""The card of each bit."""
_BIT = tuple(1 << CARD_AT.index(card) for card in (*DECK, *JOKERS))
_DIAMONDS, _HEARTS, _SPADES_AND_JOKERS = CLUBS << 1, CLUBS << 2, CLUBS << 3 | BOTH_JOKERS


class _SuitsSeen(dict[int, tuple[Card, ...]]):
    """The cards of each mask within one suit, listed at its first use."""

    def __missing__(self, mask: int) -> tuple[Card, ...]:
        cards = self[mask] = tuple(sorted(weakest_first(mask)))
        return cards


_SUITS_SEEN = _SuitsSeen()


def mask_of(cards: Iterable[Card]) -> int:
    return sum([_BIT[card._index] for card in cards])


def cards_in(mask: int) -> tuple[Card, ...]:
    """In the deck's order."""
    return (
        _SUITS_SEEN[mask & CLUBS]
        + _SUITS_SEEN[mask & _DIAMONDS]
        + _SUITS_SEEN[mask & _HEARTS]
        + _SUITS_SEEN[mask & _SPADES_AND_JOKERS]
    )


def weakest_first(mask: int) -> tuple[Card, ...]:
    return tuple([CARD_AT[bit] for bit in set_bits(mask)])


def strength(rank: Rank | Card | str, *, revolution: bool = False) -> int:
    """From 0 for the weakest rank to 12 for the strongest, under the order in force.

    It takes a rank or a card, or the text of either. A joker's strength is always 13.
    """
    if isinstance(rank, str):
        with contextlib.suppress(FormatError):
            rank = Card.parse(rank)
    if isinstance(rank, Card):
        if rank.is_joker:
            return JOKER
        rank = rank.rank
    normal = RANKS.index(rank if rank in RANKS else as_rank(rank))
    return len(RANKS) - 1 - normal if revolution else normal


def by_strength(cards: Iterable[Card | str] | str, *, revolution: bool = False) -> tuple[Card, ...]:
    """The cards as a player holds them: weakest first, then from clubs to spades."""
    in_order = sorted(as_cards(cards))
    return tuple(sorted(in_order, key=lambda card: strength(card, revolution=revolution)))
