"""The heuristic's auction: it values its hand, and deals only at a profit.

Python and the kernels both run this, so each call is an action id. The estimates of tricks were
fitted in self-play.
"""

from cardrules._core.bits import count_bits, lowest_bit
from cardrules.king import _arithmetic as rules
from cardrules.king._parts import action_ids as ids

_ITSELF, _LEFT = 0, 1
_HIGH_RANKS = rules.TWOS * (rules.CLUBS & ~63)
"""The cards above the sevens."""


def bid(hand: int, least_worth: int, max_bid: int, allow_down: bool) -> int:
    """The cheapest bid in the hand's better direction, or else a pass."""
    down = allow_down and prefers_down(hand)
    tricks = -(-least_worth // rules.worth(1, down))
    if tricks <= max_bid and buys(hand, tricks, down, allow_down):
        return ids.BID + ids.offer_of(tricks, down)
    return ids.PASS


def answer_to_bid(hand: int, offer: int, max_bid: int, allow_down: bool) -> int:
    """The owner sells if the price is right, and otherwise names its own."""
    tricks, down = ids.tricks_and_down(offer)
    price = asking_price(hand, tricks, down, allow_down)
    if price > max_bid:
        return ids.REFUSE
    return ids.COUNTER + ids.offer_of(price, down) if price > tricks else ids.ACCEPT


def answer_to_counter(hand: int, offer: int, allow_down: bool) -> int:
    tricks, down = ids.tricks_and_down(offer)
    return ids.ACCEPT if buys(hand, tricks, down, allow_down) else ids.REFUSE


def declaration(hand: int, sold: bool, sold_down: bool, allow_down: bool) -> int:
    """Down, or up with the best trumps. A buyer keeps the direction that it bought."""
    down = sold_down if sold else allow_down and prefers_down(hand)
    return ids.DECLARE + rules.SEATS * (ids.DOWN if down else best_trump(hand)) + lead(hand, down)


def lead(hand: int, down: bool) -> int:
    """Who leads, counted from the declarer.

    Going down with a low singleton it leads itself, to make a void. With any other hand it does
    best to play last to the first trick.
    """
    for first in range(0, 52, 13):
        cards = hand & rules.suit_of(first)
        if down and count_bits(cards) == 1 and not cards & _HIGH_RANKS:
            return _ITSELF
    return _LEFT


def best_trump(hand: int) -> int:
    """The number of the longest suit, and of the strongest among equals."""
    best, most = 0, 0
    for suit in range(4):
        cards = (hand >> (13 * suit)) & rules.CLUBS
        if (count_bits(cards) << 13) + cards > most:
            best, most = suit, (count_bits(cards) << 13) + cards
    return best


def outlook(hand: int, down: bool, declares: bool) -> float:
    """The points to expect from a festa, before any sale."""
    if down:
        # Whoever chose down holds low cards, which leaves more tricks for the rest.
        tricks = 0.11 * exposure(hand) - (1.65 if declares else 1.1)
        return rules.DOWN_START - rules.DOWN_TRICK * max(tricks, 0.3)
    trumps = count_bits(hand & rules.suit_of(13 * best_trump(hand)))
    high = honours(hand)
    tricks = 0.28 * high + 1.13 * trumps - 2.9 if declares else 0.26 * high + 0.8
    return rules.UP_TRICK * tricks


def honours(cards: int) -> int:
    """Four for an ace, two for a king and one for a queen."""
    aces, kings = cards & (rules.KINGS << 1), cards & rules.KINGS
    return 4 * count_bits(aces) + 2 * count_bits(kings) + count_bits(cards & rules.QUEENS)


def exposure(hand: int) -> int:
    """The sum of the ranks, each less two for every lower card of its suit."""
    total = 0
    rest = hand
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        guards = count_bits(hand & rules.suit_of(card) & ((1 << card) - 1))
        total += max(card % 13 - 2 * guards, 0)
    return total


def prefers_down(hand: int) -> bool:
    return outlook(hand, True, True) > outlook(hand, False, True)


def as_owner(hand: int, allow_down: bool) -> float:
    """The points to expect from a festa that is not sold."""
    return outlook(hand, allow_down and prefers_down(hand), True)


def buys(hand: int, tricks: int, down: bool, allow_down: bool) -> bool:
    """Whether declaring at this price beats defending against a festa of any kind allowed."""
    defending = (outlook(hand, False, False) + outlook(hand, allow_down, False)) / 2
    return outlook(hand, down, True) - rules.worth(tricks, down) > defending


def asking_price(hand: int, tricks: int, down: bool, allow_down: bool) -> int:
    """The fewest tricks, from those bid, for which the owner would sell in that direction."""
    loss = as_owner(hand, allow_down) - outlook(hand, down, False)
    while rules.worth(tricks, down) < loss:
        tricks += 1
    return tricks
