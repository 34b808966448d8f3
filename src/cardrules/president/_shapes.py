"""P4, P23 to P25: which cards make a play, and what a joker stands for.

The engine knows a :class:`Shape` by a small number, its *key*, which it can look up quickly.
"""

import functools

from cardrules._core.bits import highest_bit, lowest_bit, set_bits
from cardrules._core.cards import SUITS
from cardrules.president._cards import RANKS
from cardrules.president._masks import CLUBS, JOKER, NATURALS, cards_of_rank, weakest_cards
from cardrules.president.rules import Shape

SHORTEST_SEQUENCE = 3
NO_SHAPE = 0
"""The key of cards that are neither a set nor a sequence."""

# The fields of a key, from its lowest bits: strength, count, jokers, is_sequence, suits.
_COUNT, _JOKERS, _SEQUENCE, _SUITS = 4, 8, 10, 11
WITHOUT_SUITS = (1 << _SUITS) - 1
"""``key & WITHOUT_SUITS`` is the same for plays that differ only in their suits."""


def set_key(strength: int, count: int, jokers: int = 0) -> int:
    """The key of a set, without its suits."""
    return strength | count << _COUNT | jokers << _JOKERS


def key_of(cards: int, stand_ins: int) -> int:
    """The key of a play, in a pack that has wild jokers and sequences."""
    count, jokers = cards.bit_count(), (cards & ~NATURALS).bit_count()
    faces = cards & NATURALS | stand_ins
    if not faces:
        return set_key(JOKER, count, jokers)
    lowest = lowest_bit(faces)
    suits = sum({1 << bit % 4 for bit in set_bits(faces)})
    key = set_key(lowest // 4, count, jokers) | suits << _SUITS
    if not faces & ~cards_of_rank(lowest // 4):
        return key
    if count >= SHORTEST_SEQUENCE and faces == sequence(lowest, count):
        return key | 1 << _SEQUENCE
    return NO_SHAPE


def sequence(lowest: int, length: int) -> int:
    """The cards of one suit from the bit ``lowest`` upwards."""
    return ((1 << 4 * length) - 1) // 15 << lowest


@functools.cache
def shape_of(key: int, with_suits: bool) -> Shape:
    strength, count, is_sequence = key & 15, key >> _COUNT & 15, bool(key >> _SEQUENCE & 1)
    ranks = RANKS[strength : strength + (count if is_sequence else 1)]
    suits = frozenset(SUITS[bit] for bit in set_bits(key >> _SUITS))
    return Shape(
        rank=ranks[0] if ranks else None,
        strength=strength,
        ranks=ranks,
        count=count,
        jokers=key >> _JOKERS & 3,
        is_sequence=is_sequence,
        suits=suits if with_suits else None,
    )


def usual_stand_ins(faces: int, jokers: int) -> int:
    """P24: what so many unnamed jokers stand for beside ``faces``. Nothing, if no play results."""
    lowest, highest = lowest_bit(faces), highest_bit(faces)
    of_the_rank, of_the_suit = cards_of_rank(lowest // 4), CLUBS << lowest % 4
    if not faces & ~of_the_rank:
        return weakest_cards(of_the_rank ^ faces, jokers)
    length = faces.bit_count() + jokers
    if faces & ~of_the_suit or not (highest - lowest) // 4 < length <= len(RANKS):
        return 0
    highest_start = highest_bit(of_the_suit) - 4 * (length - 1)
    return sequence(min(lowest, highest_start), length) ^ faces
