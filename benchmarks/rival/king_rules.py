"""What the rival knows of King's rules. A card is bit ``13 * suit + rank`` of a mask."""

from .bits import count_bits, highest_bit

SEATS = 4
ALL_CARDS = (1 << 52) - 1
CLUBS = (1 << 13) - 1
HEARTS = CLUBS << 26
TWOS = ALL_CARDS // CLUBS
JACKS = TWOS << 9
QUEENS = TWOS << 10
KINGS = TWOS << 11
KING_OF_HEARTS = KINGS & HEARTS
NO_TRICKS, NO_HEARTS, NO_QUEENS, NO_MEN, NO_KING, LAST_TWO, FESTA = range(7)
PENALTY_CARDS = (0, HEARTS, QUEENS, KINGS | JACKS, KING_OF_HEARTS, 0, 0)
UP_TRICK = 25
DOWN_TRICK = 75
DOWN_START = 325


def suit_of(card_bit: int) -> int:
    return CLUBS << (card_bit // 13 * 13)


def winning_card(trick: int, led: int, trumps: int) -> int:
    """K5: the bit of the highest trump, or else of the highest card of the suit led."""
    trumped = trick & trumps
    return highest_bit(trumped if trumped else trick & led)


def counted(contract: int, trick: int, tricks_left: int) -> int:
    """K3, K15: how many of the things that the contract counts are in a finished trick."""
    if contract in (NO_TRICKS, FESTA):
        return 1
    if contract == LAST_TWO:
        return 1 if tricks_left < 2 else 0
    return count_bits(trick & PENALTY_CARDS[contract])


def worth(tricks: int, down: bool) -> int:
    """K9: an offer in points."""
    return tricks * (DOWN_TRICK if down else UP_TRICK)


def within_limit(tricks: int, max_bid: int) -> bool:
    """K9: an offer names no more than ``max_bid`` tricks."""
    return tricks <= max_bid
