"""What the network is told of a turn and of a card, in arithmetic that the kernels can run too.

It knows no contract and no rule by name, only the hand's prices and its ``Character``. Nor does it
know ranks: a card is described by how many of the cards still held lie above and below it.

Any change here needs the weights to be trained again.
"""

from typing import NamedTuple

from cardrules._core.bits import count_bits, highest_bit, lowest_bit
from cardrules._core.network import Features, Numbering, note
from cardrules.king import _arithmetic as rules
from cardrules.king._contracts import Prices
from cardrules.king._parts.heuristic.character import (
    LAST_TWO,
    NO_HEARTS,
    NO_KING,
    NO_TRICKS,
    STYLES,
    UP,
    Character,
)

_LEADS, _FOLLOWS, _DISCARDS = range(3)
_ROLES = 8
_SURE = 1 << 10
"""A chance of 1. Chances are whole numbers, so that Python and the kernels agree on them."""
_MISSES = tuple(
    [round(_SURE * (1 - 1 / max(seats, 1)) ** cards) for seats in range(4) for cards in range(14)]
)
"""At ``14 * seats + cards``, the chance that a given one of those seats has none of the cards."""

# Where the features tell down, up and a trump suit apart, they number them in that order.
NUMBERING = Numbering()
# Of a turn
_STAGE = NUMBERING.block(STYLES, rules.TRICKS)
_PLACE = NUMBERING.block(STYLES, 7)
_WAIT = NUMBERING.block(8)  # The tricks until one that has a price.
_PRIZES = NUMBERING.block(6, 4)
_CHOOSER = NUMBERING.block(2, rules.SEATS)
_TRUMPS = NUMBERING.block(6, 7)
_DUTIES = NUMBERING.block(2, 2, 2)
_SUIT_LENGTH = NUMBERING.block(3, 6, 4)
_SUIT_BEST = NUMBERING.block(3, 21)
_SUIT_PRIZES = NUMBERING.block(2, 4)
_SUIT_CATCHERS = NUMBERING.block(3, 4)  # Its cards above and below the rivals' lowest prize.
# Of a card
_AMONG_OTHERS = NUMBERING.block(_ROLES, 7, 4)
_AMONG_OWN = NUMBERING.block(_ROLES, 4, 4)
_OUT = NUMBERING.block(_ROLES, 10)
_BEST_LEFT = NUMBERING.block(_ROLES, 21)
_BELOW = NUMBERING.block(2, 3, 9)
_LENGTH = NUMBERING.block(2, 3, 6)
_TOP_LEFT = NUMBERING.block(2, 3, 4)  # The cards above the highest that it keeps in the suit.
_HOLDS = NUMBERING.block(STYLES, 9)
_STAKE = NUMBERING.block(3, 8)
_PRICE = NUMBERING.block(2, 5)
_DISCARDED_ON = NUMBERING.block(2, 6)
_VOIDS = NUMBERING.block(2, 8)
_OTHERS_PRIZES = NUMBERING.block(3, 3, 3)
_OWN_PRIZES = NUMBERING.block(2, 4)
_CATCHERS = NUMBERING.block(3, 4)
_EXITS = NUMBERING.block(2, 3, 3)  # The cards left with which it may lose the lead, or must.
_MASTERS = NUMBERING.block(2, 5)
_SUIT_DUTIES = NUMBERING.block(3, 2, 2, 2)


class Sight(NamedTuple):
    """What the seat to play knows."""

    seat: int
    hand: int
    others: int
    """The cards in the other three hands."""
    voids: int
    """As ``voids_after`` has them."""
    table: int
    led: int
    trumps: int
    chooser: int
    """The seat that declared, or else the first seat."""
    prices: Prices
    character: Character


class Seen(NamedTuple):
    """What a turn's cards have in common."""

    mode: int
    """Whether the seat leads, follows suit or cannot."""
    prizes: int
    """The cards that the hand is played to avoid, or to take."""
    masters: int
    """The seat's cards that no other of their suit can beat."""
    lowest: int
    """Those that any other of their suit would beat."""
    barred: int
    """The cards that may not be led for now."""


def candidates(sight: Sight, playable: int) -> int:
    """The cards to choose among.

    Of those that have one price and no other card in play between them, only the lowest is kept.
    """
    if count_bits(sight.table) == rules.SEATS - 1 and sight.character.style != UP:
        playable ^= _needless_penalties(sight, playable)
    steps = sight.character.steps
    gone = rules.ALL_CARDS & ~(sight.hand | sight.others | sight.table | steps)
    next_in_play = (playable << 1 & ~steps) + gone  # The carry runs up through the cards gone.
    return playable & ~(next_in_play & ~steps)


def _needless_penalties(sight: Sight, playable: int) -> int:
    """The last seat's own penalty cards that would win, though it could duck and shed them later.

    Taking one is seldom right, and the turn is too rare for the network to have learned when.
    """
    best, out = rules.winning_card(sight.table, sight.led, sight.trumps), sight.others & sight.led
    winners = playable & sight.led & -1 << best if (sight.led >> best) & 1 else 0
    if winners == playable or not out:
        return 0
    return winners & sight.prices.costly & ((1 << highest_bit(out)) - 1)


def describe_turn(sight: Sight, features: Features) -> Seen:
    """How far the hand has come, what is left to play for, and the seat's holding in each suit."""
    hand, others, prices, character = sight.hand, sight.others, sight.prices, sight.character
    trumps = sight.trumps
    style, left, up = character.style, count_bits(hand), character.style == UP
    mode = _LEADS if not sight.led else _FOLLOWS if hand & sight.led else _DISCARDS
    prizes = prices.cards ^ prices.costly if up else prices.costly
    note(features, _STAGE + rules.TRICKS * style + left - 1)
    note(features, _PLACE + 7 * style + count_bits(sight.table) + 3 * (mode == _DISCARDS))
    note(features, _DUTIES + character.duties)
    if prices.tricks:
        note(features, _WAIT + lowest_bit(prices.tricks >> (rules.TRICKS - left) | 1 << 7))
    if prizes:
        note(features, _PRIZES + 4 * _count(others & prizes, 5) + _count(hand & prizes, 3))
    if trumps or prices.start:
        note(features, _CHOOSER + rules.SEATS * up + (sight.chooser - sight.seat) % rules.SEATS)
    if trumps:
        note(features, _TRUMPS + 7 * _count(hand & trumps, 5) + _count(others & trumps, 6))

    masters = lowest = 0
    for first in range(0, 52, 13):
        suit = rules.CLUBS << first
        own, out, side = hand & suit, others & suit, up + (up and suit == sight.trumps)
        rounds = min((count_bits(out) + 2) // 3, 3)
        note(features, _SUIT_LENGTH + 4 * (6 * side + _count(own, 5)) + rounds)
        if own and out:
            masters |= own & -1 << highest_bit(out)
            lowest |= own & ((out & -out) - 1)
            note(features, _SUIT_BEST + 21 * side + _best_two(own, out, up))
            _describe_prizes(own, out, prizes, _SUIT_PRIZES, _SUIT_CATCHERS, features)
        else:
            masters |= own
    gone = rules.ALL_CARDS ^ hand ^ others ^ sight.table
    barred = character.barred_later if gone & character.barred else character.barred
    return Seen(mode, prizes, masters, lowest, barred)


def describe_card(sight: Sight, seen: Seen, card: int, features: Features) -> None:
    _describe_suit(sight, seen, card, features)
    _describe_trick(sight, seen, card, features)


def _describe_suit(sight: Sight, seen: Seen, card: int, features: Features) -> None:
    """Where the card stands in its suit, and what it leaves of that."""
    mode, prizes, bit, suit = seen.mode, seen.prizes, 1 << card, rules.suit_of(card)
    up, role = sight.character.style == UP, _role(sight, seen, suit)
    rest, out = sight.hand & suit ^ bit, sight.others & suit
    better = -bit if up else bit - 1
    among_others = 4 * _count(out & better, 6) + _count(out & ~better, 3)
    among_own = 4 * _count(rest & better, 3) + _count(rest & ~better, 3)
    note(features, _AMONG_OTHERS + 28 * role + among_others)
    note(features, _AMONG_OWN + 16 * role + among_own)
    note(features, _OUT + 10 * role + _count(out, 9))
    note(features, _BEST_LEFT + 21 * role + _best_two(rest, out, up))
    way = 3 * up + mode
    note(features, _BELOW + 9 * way + _count(out & (bit - 1), 8))
    note(features, _LENGTH + 6 * way + _count(rest, 5))
    top = min(count_bits(out >> highest_bit(rest)), 2) if rest else 3
    note(features, _TOP_LEFT + 4 * way + top)
    if (out | rest) & prizes:
        above, below = _count(out & prizes & -bit, 2), _count(out & prizes & (bit - 1), 2)
        note(features, _OTHERS_PRIZES + 3 * (3 * mode + above) + below)
        _describe_prizes(rest, out, prizes, _OWN_PRIZES, _CATCHERS, features)
    is_trump, is_barred = suit == sight.trumps, bit & seen.barred != 0
    is_forced = suit & sight.character.forced != 0
    if is_trump or is_barred or is_forced:
        note(features, _SUIT_DUTIES + 8 * mode + 4 * is_trump + 2 * is_barred + is_forced)


def _describe_trick(sight: Sight, seen: Seen, card: int, features: Features) -> None:
    """Whether the card is likely to take the trick, what that is worth, and what could follow."""
    bit = 1 << card
    prices, style, unit = sight.prices, sight.character.style, sight.character.unit
    led, rest, up = sight.led or rules.suit_of(card), sight.hand ^ bit, style == UP
    wins = rules.winning_card(sight.table | bit, led, sight.trumps) == card
    holds, discards = _prospects(sight, card, led) if wins else (0, 0)
    note(features, _HOLDS + 9 * style + wins + (7 * holds + _SURE // 4) // _SURE)
    if wins:
        stake = rules.trick_points(prices, sight.table | bit, rules.TRICKS - count_bits(sight.hand))
        note(features, _STAKE + 8 * (2 * holds // _SURE) + 4 + _in_units(stake, unit, 4, 3))
        note(features, _DISCARDED_ON + 6 * up + min(highest_bit(1 | 32 * discards // _SURE), 5))
    if bit & prices.cards:
        note(features, _PRICE + 5 * wins + 2 + _in_units(prices.by_card[card], unit, 2, 2))
    note(features, _VOIDS + 8 * up + _voids_in(sight, rules.suit_of(card)))
    exits, lowest = _count(rest & ~seen.masters & ~seen.barred, 2), _count(rest & seen.lowest, 2)
    note(features, _EXITS + 3 * (3 * wins + exits) + lowest)
    note(features, _MASTERS + 5 * up + _count(rest & seen.masters, 4))


def _prospects(sight: Sight, card: int, led: int) -> tuple[int, int]:
    """The chance that a winning card stays so, and how many later seats are likely not to follow.

    They are taken to beat it whenever they can if tricks are wanted, and else only when they must.
    """
    out, up = sight.others & led, sight.character.style == UP
    voids, no_trumps = _voids_in(sight, led), _voids_in(sight, sight.trumps) if sight.trumps else 7
    row, below = 14 * (3 - count_bits(voids)), (1 << card) - 1
    lacks, ruffs = _MISSES[row + count_bits(out)], sight.others & sight.trumps & ~led
    if not (led >> card) & 1:
        beats, ruffs = 0, ruffs & ~below
    elif up:
        beats = _SURE - _MISSES[row + count_bits(out & ~below)]
    else:
        beats = _MISSES[row + count_bits(out & below)] - lacks
    has_ruff = _SURE - _MISSES[14 * (3 - count_bits(no_trumps)) + count_bits(ruffs)]
    holds, discards = _SURE, 0
    for later in range(3 - count_bits(sight.table)):
        void, over = (_SURE, 0) if (voids >> later) & 1 else (lacks, beats)
        if not (no_trumps >> later) & 1:
            over += void * has_ruff // _SURE
        holds, discards = holds * max(_SURE - over, 0) // _SURE, discards + void
    return holds, discards


def _voids_in(sight: Sight, suit: int) -> int:
    """The rivals that have failed to follow a suit, with bit 0 for the next seat."""
    seats = (sight.voids >> 4 * (lowest_bit(suit) // 13)) & 15
    return ((17 * seats) >> (sight.seat + 1)) & 7


def _role(sight: Sight, seen: Seen, suit: int) -> int:
    """What a suit is for in this hand, from 0 to ``_ROLES - 1``."""
    style = sight.character.style
    if style == UP:
        return 6 + (suit == sight.trumps)
    if style in (NO_TRICKS, LAST_TWO):
        return int(style == LAST_TWO)
    if not suit & seen.prizes & (sight.hand | sight.others):
        return 2
    return 3 if style == NO_HEARTS else 4 if style == NO_KING else 5


def _best_two(own: int, out: int, up: bool) -> int:
    """How many of a suit's other cards are better than the seat's best two. It is below 21.

    The best are the highest if tricks are wanted, and otherwise the lowest.
    """
    if not own:
        return 20
    best = 1 << (highest_bit(own) if up else lowest_bit(own))
    first, own = count_bits(out & (-best if up else best - 1)), own ^ best
    if not own:
        return 16 + min(first, 3)
    best = 1 << (highest_bit(own) if up else lowest_bit(own))
    between = count_bits(out & (-best if up else best - 1)) - first
    return 4 * min(first, 3) + min(between if up else (between + 1) // 2, 3)


def _describe_prizes(
    own: int, out: int, prizes: int, of_own: int, of_others: int, features: Features
) -> None:
    """In one suit: the guards of the seat's own prizes, and its cards around the rivals'."""
    held, loose = own & prizes, out & prizes
    if held:
        exposed = out >> highest_bit(held) == 0
        note(features, of_own + 4 * exposed + _count(own & ((held & -held) - 1), 3))
    if loose:
        below = (loose & -loose) - 1
        note(features, of_others + 4 * _count(own & ~below, 2) + _count(own & below, 3))


def _in_units(points: int, unit: int, least: int, most: int) -> int:
    """To the nearest, from ``-least`` to ``most``. Only 0 points come to 0."""
    size = max((2 * abs(points) + unit) // (2 * unit), points != 0)
    return min(size, most) if points > 0 else -min(size, least)


def _count(cards: int, most: int) -> int:
    return min(count_bits(cards), most)
