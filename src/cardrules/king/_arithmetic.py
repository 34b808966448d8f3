"""The arithmetic of King, as pure functions over ints and bools. The duties are in ``rules``.

The engine calls them as Python and the kernels compile them, so they use nothing else but
the fields of ``Prices``.

A set of cards is a mask with bit ``13 * suit + rank``: ranks from 0 for the 2 to 12 for the ace
(K1), and suits from clubs to spades. A suit is the mask of its cards, and 0 is no suit. A set of
seats has bit ``seat``.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardrules._core.bits import count_bits, highest_bit, lowest_bit

if TYPE_CHECKING:
    from cardrules.king._contracts import Prices

SEATS = 4
TRICKS = 13
NOBODY = -1

ALL_CARDS = (1 << 52) - 1
CLUBS = (1 << 13) - 1
TWOS = ALL_CARDS // CLUBS
QUEENS = TWOS << 10
KINGS = TWOS << 11
NO_CARD = 52

UP_TRICK = 25
DOWN_TRICK = 75
DOWN_START = 325


def suit_of(card_bit: int) -> int:
    return CLUBS << (card_bit // 13 * 13)


def suits_in(cards: int) -> int:
    """The suits among some cards, with bit 0 for clubs."""
    return (
        (cards & CLUBS != 0)
        + 2 * (cards & (CLUBS << 13) != 0)
        + 4 * (cards & (CLUBS << 26) != 0)
        + 8 * (cards >> 39 != 0)
    )


def narrowed(cards: int, demanded: int) -> int:
    """The cards that meet a demand, or all of them if none does (K20)."""
    met = cards & demanded
    return met if met else cards


def winning_card(trick: int, led: int, trumps: int) -> int:
    """The place in the deck of the highest trump, or else of the suit led's highest (K5)."""
    trumped = trick & trumps
    return highest_bit(trumped if trumped else trick & led)


def scoring_count(prices: Prices, cards: int, number: int) -> int:
    """How many things score in a trick, itself included (K17). Its ``number`` counts from 0."""
    return ((prices.tricks >> number) & 1) + count_bits(cards & prices.cards)


def trick_points(prices: Prices, cards: int, number: int) -> int:
    """What a trick adds to its winner's points (K3, K15, K17)."""
    points = prices.by_trick[number]
    cards &= prices.cards
    while cards:
        points += prices.by_card[lowest_bit(cards)]
        cards &= cards - 1
    return points


def worth(tricks: int, down: bool) -> int:
    """An offer in points (K9)."""
    return tricks * (DOWN_TRICK if down else UP_TRICK)


def next_bidder(owner: int, passed: int, high_bidder: int, seat: int) -> int:
    """Who speaks after ``seat``, or ``NOBODY`` once the auction has ended (K10)."""
    for step in range(1, SEATS):
        other = (seat + step) % SEATS
        if other != owner and other != high_bidder and not (passed >> other) & 1:
            return other
    return NOBODY


def least_worth(owner: int, passed: int, seat: int, high_worth: int) -> int:
    """The least that ``seat`` may bid (K11). The first seat still in may equal the high bid."""
    may_equal = high_worth > 0 and seat == next_bidder(owner, passed, NOBODY, owner)
    return high_worth if may_equal else high_worth + UP_TRICK


def payment(seat: int, owner: int, buyer: int, price: int) -> int:
    """What a sale adds to a seat's points (K15)."""
    if seat == owner:
        return price
    return -price if seat == buyer else 0


def lowest_card(cards: int) -> int:
    """The bit of the lowest card, by rank and then from clubs to spades (K16)."""
    rank = lowest_bit(cards | (cards >> 13) | (cards >> 26) | (cards >> 39))
    return lowest_bit(cards & (TWOS << rank))


def longest_suit(hand: int) -> int:
    """Its number, from 0 for clubs; the first among equals (K16)."""
    longest = 0
    for suit in range(1, 4):
        if count_bits(hand & suit_of(13 * suit)) > count_bits(hand & suit_of(13 * longest)):
            longest = suit
    return longest
