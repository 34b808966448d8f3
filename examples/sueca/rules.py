"""The rules. Seats 0 and 2 play against 1 and 3, with ten cards each."""

from collections.abc import Sequence

from cardrules import DECK, Card, Rank, Suit

ORDER = "23456QJK7A"
POINTS = {Rank.ACE: 11, Rank.SEVEN: 10, Rank.KING: 4, Rank.JACK: 3, Rank.QUEEN: 2}
CARDS = tuple(card for card in DECK if str(card.rank) in ORDER)


def dealt(deck: Sequence[Card]) -> Sequence[Sequence[Card]]:
    """Each seat's cards, in the order in which they come."""
    return [deck[seat::4] for seat in range(4)]


def strength(card: Card) -> int:
    return ORDER.index(str(card.rank))


def playable(hand: Sequence[Card], trick: Sequence[Card]) -> Sequence[Card]:
    """Follow suit if you can. Nobody has to trump."""
    return [card for card in hand if trick and card.suit is trick[0].suit] or hand


def winning_card(trick: Sequence[Card], trump: Suit) -> Card:
    led = trick[0].suit
    return max(trick, key=lambda card: (card.suit is trump, card.suit is led, strength(card)))


def points(cards: Sequence[Card]) -> int:
    return sum(POINTS.get(card.rank, 0) for card in cards)


def games_won(points: int) -> int:
    """Of the deck's 120 points, 61 win a game, 91 win two and all of them win four."""
    return 4 if points == 120 else 2 if points > 90 else 1 if points > 60 else 0
