"""Sets of cards as masks, in arithmetic that both Python and the kernels can run.

A card is bit ``4 * strength + suit``. Strengths count in the normal order (P1), from 0 for the 3
to 12 for the 2, and suits from clubs to spades. The jokers are the first two bits of strength 13.
"""

from cardrules._core.bits import highest_bit

NATURALS = (1 << 52) - 1
"""The 52 cards that are not jokers."""
JOKERS = 15 << 52
CLUBS = NATURALS // 15
EACH_RANK = CLUBS | 1 << 52
"""The first bit of each rank, and of the jokers."""


def cards_of_rank(strength: int) -> int:
    return 15 << (4 * strength)


def count_by_rank(cards: int) -> int:
    """In each rank's four bits, how many of its cards there are. The jokers count as a rank."""
    pairs = cards - ((cards >> 1) & (5 * EACH_RANK))
    return (pairs & (3 * EACH_RANK)) + ((pairs >> 2) & (3 * EACH_RANK))


def ranks_with(cards: int, count: int) -> int:
    """The 13 ranks of which ``cards`` holds ``count`` or more, each as the bit of its club."""
    return ((count_by_rank(cards) + (8 - count) * CLUBS) >> 3) & CLUBS


def sets_in(cards: int) -> int:
    """The sets that ``cards`` make with no wild joker: bit ``4 * strength + count - 1`` for each.

    It sorts each rank's four bits, by three rounds of compare and swap.
    """
    cards = (cards | cards >> 1) & (5 * EACH_RANK) | cards & cards << 1 & (10 * EACH_RANK)
    cards = (cards | cards >> 2) & (3 * EACH_RANK) | cards & cards << 2 & (12 * EACH_RANK)
    return cards - (cards >> 1 & ~cards & (2 * EACH_RANK))


def weakest_cards(hand: int, count: int) -> int:
    """The lowest cards under the normal order, clubs first among equals (P21, P27)."""
    rest = hand
    for _ in range(count):
        rest &= rest - 1
    return hand ^ rest


def strongest_cards(hand: int, count: int) -> int:
    """The highest cards under the normal order, spades first among equals (P17)."""
    rest = hand
    for _ in range(count):
        rest ^= 1 << highest_bit(rest)
    return hand ^ rest
