"""A pack of cards, and how a set of its cards is stored.

A :data:`CardSet` is an int with one bit for each card. The pack says which bit a card has, in an
order that the game chooses so that a higher bit is a stronger card. With two decks a set may have
a card twice: it then also has that card's bit in a second *layer*, 64 bits higher.

The engines only use the names here, ``&`` for the cards that are in both of two sets, and ``|`` for
those that are in either. :func:`plus` differs from ``|`` in counting a card of both sets twice.
"""

import functools
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from cardrules._core.bits import highest_bit, set_bits
from cardrules._core.cards import SUITS, Card, Suit

CardSet: TypeAlias = int

NO_CARDS: CardSet = 0
_LAYER = 64
_FIRST_LAYER = (1 << _LAYER) - 1

size = int.bit_count
"""How many cards a set has."""


def holds(hand: CardSet, cards: CardSet) -> bool:
    """Whether all of ``cards`` are in ``hand``."""
    return hand & cards == cards


def plus(hand: CardSet, cards: CardSet) -> CardSet:
    while twice := hand & cards:
        hand, cards = hand | cards, twice << _LAYER
    return hand | cards


def without(hand: CardSet, cards: CardSet) -> CardSet:
    rest = hand & ~cards
    return rest if rest <= _FIRST_LAYER else gathered(rest)


def together(sets: Iterable[CardSet]) -> CardSet:
    return functools.reduce(plus, sets, NO_CARDS)


def gathered(copies: int) -> CardSet:
    """The set of some bits from any layers: a card's second copy, alone, counts as its first."""
    cards = NO_CARDS
    while copies:
        cards, copies = plus(cards, copies & _FIRST_LAYER), copies >> _LAYER
    return cards


def once(cards: CardSet) -> CardSet:
    """The same cards, none of them twice."""
    return cards & _FIRST_LAYER


def every_copy(cards: CardSet) -> CardSet:
    """The same cards, each as often as two decks have it."""
    return once(cards) | once(cards) << _LAYER


def singles(cards: CardSet) -> list[CardSet]:
    """Each card as a set of its own, weakest first."""
    return sorted([1 << bit % _LAYER for bit in set_bits(cards)])


def weakest(cards: CardSet, count: int) -> CardSet:
    """The ``count`` weakest cards, or all of them if there are no more."""
    rest = cards
    for _ in range(min(count, size(cards))):
        rest = without(rest, rest & -rest)
    return without(cards, rest)


def strongest(cards: CardSet, count: int) -> CardSet:
    """The ``count`` strongest cards, or all of them if there are no more."""
    rest = cards
    for _ in range(min(count, size(cards))):
        rest = without(rest, 1 << highest_bit(once(rest)))
    return without(cards, rest)


def stronger_than(card: CardSet) -> CardSet:
    return every_copy(-2 * card)


def weaker_than(card: CardSet) -> CardSet:
    return every_copy(card - 1)


def groups(cards: CardSet, count: int) -> Iterator[CardSet]:
    """Each different choice of ``count`` of the cards, those with the weakest cards first."""
    return iter(dict.fromkeys(map(together, combinations(singles(cards), count))))


class Pack:
    """The cards of a match."""

    def __init__(self, deck: Sequence[Card], order: Sequence[Card]) -> None:
        """``order`` goes from weakest to strongest, and has the 52 cards and any jokers."""
        self.deck = tuple(deck)
        """The cards as they lie before the shuffle."""
        self._order = tuple(order)
        self._bits = [1 << order.index(card) for card in sorted(order)]
        self.whole = self.set_of(deck)
        """The whole pack."""
        self.decks = 1 if self.whole == once(self.whole) else 2
        self.suits: dict[Suit, CardSet] = {
            suit: self.all_of(card for card in order if not card.is_joker and card.suit is suit)
            for suit in SUITS
        }
        self.jokers = self.all_of(card for card in order if card.is_joker)
        # A hand is listed suit by suit, since the same few holdings in a suit come up often.
        self._sections = (*self.suits.values(), self.jokers)
        self._listed = functools.lru_cache(maxsize=1 << 15)(self._in_deck_order)

    def only(self, card: Card) -> CardSet:
        """The set of just that card."""
        return self._bits[card._index]

    def set_of(self, cards: Iterable[Card]) -> CardSet:
        return together([self._bits[card._index] for card in cards])

    def all_of(self, cards: Iterable[Card]) -> CardSet:
        """Each of the cards, once for each deck."""
        return together([self.set_of(cards)] * self.decks)

    def cards_in(self, cards: CardSet) -> tuple[Card, ...]:
        """The cards in the deck's order: by suit, then from the 2 to the ace, then the jokers."""
        listed: tuple[Card, ...] = ()
        for section in self._sections:
            listed += self._listed(cards & section)
        return listed

    def weakest_first(self, cards: CardSet) -> tuple[Card, ...]:
        return tuple([self._order[highest_bit(card)] for card in singles(cards)])

    def _in_deck_order(self, cards: CardSet) -> tuple[Card, ...]:
        return tuple(sorted(self.weakest_first(cards)))
