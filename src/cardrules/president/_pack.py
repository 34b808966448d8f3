"""President's pack: the order of the ranks, and the sets of cards that the rules speak of."""

import contextlib
import functools
from collections.abc import Iterable, Sequence

from cardrules._core.cards import DECK, JOKERS, SUITS, Card, Rank, Suit, as_cards, as_rank
from cardrules._core.errors import FormatError
from cardrules._core.memory import remembered
from cardrules._core.pack import CardSet, Pack, once, size, together, weakest

RANKS = (*tuple(Rank)[1:], Rank.TWO)
"""The usual order, weakest first (P1). A rank's *strength* is its place in the order."""
_ACE_HIGH = tuple(Rank)
JOKER = len(RANKS)
"""The strength of a joker (P23)."""


def normal_order(ace_high: bool) -> tuple[Rank, ...]:
    """The ranks from weakest to strongest while nothing has reversed them (P1, P33)."""
    return _ACE_HIGH if ace_high else RANKS


class PresidentPack(Pack):
    """Its order is by strength, then from clubs to spades, and the jokers come last."""

    def __init__(self, jokers: int, decks: int = 1, ace_high: bool = False) -> None:
        self.ranks = normal_order(ace_high)
        order = (*(Card(rank, suit) for rank in self.ranks for suit in SUITS), *JOKERS)
        super().__init__(DECK * decks + (JOKERS * decks)[:jokers], order)
        self.of_strength = (
            *(self.all_of(Card(rank, suit) for suit in SUITS) for rank in self.ranks),
            self.jokers,
        )
        """The cards of each rank, weakest first, and then the jokers."""

    @remembered
    def row(self, suit: Suit, start: int, length: int) -> CardSet:
        """So many cards of one suit, next to each other from the strength ``start`` upwards."""
        return once(together(self.of_strength[start : start + length]) & self.suits[suit])

    def counts_by_rank(self, cards: CardSet) -> tuple[int, ...]:
        """Equal for sets that differ only in their suits."""
        return tuple([size(cards & rank) for rank in self.of_strength])

    def weakest_card(self, hand: CardSet, *, revolution: bool) -> CardSet:
        """Under the order in force: clubs first among equals, and a joker last of all."""
        ranks = self.of_strength[:JOKER]
        for rank in (*(reversed(ranks) if revolution else ranks), self.jokers):
            if hand & rank:
                return weakest(hand & rank, 1)
        return hand


pack_with = functools.cache(PresidentPack)


def strength(rank: Rank | Card | str, *, revolution: bool = False, ace_high: bool = False) -> int:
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
    normal = normal_order(ace_high).index(rank if rank in RANKS else as_rank(rank))
    return len(RANKS) - 1 - normal if revolution else normal


def by_strength(
    cards: Iterable[Card | str] | str, *, revolution: bool = False, ace_high: bool = False
) -> tuple[Card, ...]:
    """The cards as a player holds them: weakest first, then from clubs to spades."""
    in_order = sorted(as_cards(cards))
    return tuple(
        sorted(in_order, key=lambda card: strength(card, revolution=revolution, ace_high=ace_high))
    )


_USUAL_PLACE = {card: place for place, card in enumerate(by_strength(DECK + JOKERS))}


def in_usual_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """As an action keeps its cards. It knows no config, so the 2 is always the strongest rank."""
    return tuple(sorted(cards, key=_USUAL_PLACE.__getitem__))


def usual_stand_ins(faces: Sequence[Card], jokers: int) -> list[Card]:
    """What so many unnamed jokers stand for beside ``faces``, or nothing if no play results (P24).

    Beside one rank they take the lowest free suits. Beside one suit they fill the gaps, then go
    above the highest card, and only where there is no room, below the lowest.
    """
    rank, suit, length = faces[0].rank, faces[0].suit, len(faces) + jokers
    strengths = [strength(card) for card in faces]
    if all(card.rank is rank for card in faces):
        wanted = [Card(rank, each) for each in SUITS]
    elif all(card.suit is suit for card in faces) and max(strengths) - min(strengths) < length:
        start = min(*strengths, len(RANKS) - length)
        wanted = [Card(each, suit) for each in RANKS[start : start + length] if start >= 0]
    else:
        wanted = []
    return [card for card in wanted if card not in faces][:jokers]
