"""What the rival knows of President's rules. A card is bit ``4 * strength + suit`` of a mask."""

THREE = 0
TWO = 12
ALL_CARDS = (1 << 52) - 1
CLUBS = ALL_CARDS // 15
NOBODY = -1
STAYS_OPEN = 0
FOUR_CLOSES = 1
STRONGEST_CLOSES = 2


def cards_of_rank(rank: int) -> int:
    return 15 << (4 * rank)


def ranks_with(cards: int, count: int) -> int:
    """P4: the ranks of which ``cards`` holds ``count`` or more, each as the bit of its club."""
    pairs = cards - ((cards >> 1) & (5 * CLUBS))
    counts = (pairs & (3 * CLUBS)) + ((pairs >> 2) & (3 * CLUBS))
    return ((counts + (8 - count) * CLUBS) >> 3) & CLUBS


def strong_enough(top_rank: int, revolution: bool, allow_equal: bool) -> int:
    """P6: the cards that reach the top play under the order in force."""
    below = (1 << (4 * top_rank)) - 1
    equal = 15 << (4 * top_rank)
    stronger = below if revolution else ALL_CARDS ^ below ^ equal
    return stronger | equal if allow_equal else stronger


def turns_order(count: int, revolution_allowed: bool) -> bool:
    """P10: four cards in a single play."""
    return revolution_allowed and count == 4


def run_after(run: int, covered_rank: int, rank: int, count: int) -> int:
    """P12: how many cards of one rank lie on top after a play. A new trick's run is 0."""
    return run + count if rank == covered_rank else count


def closing(
    rank: int, run: int, revolution: bool, four_closes: bool, strongest_closes: bool
) -> int:
    """P12, P13: whether a play closes its trick. ``revolution`` is the order before the play."""
    if four_closes and run == 4:
        return FOUR_CLOSES
    if strongest_closes and rank == (THREE if revolution else TWO):
        return STRONGEST_CLOSES
    return STAYS_OPEN


def is_penalised(rank: int, finish_on_two_penalty: bool) -> bool:
    """P15: whether going out on this rank sends a seat to the bottom."""
    return finish_on_two_penalty and rank == TWO


def weakest_cards(hand: int, count: int) -> int:
    """P21: under the normal order, clubs first among equals."""
    rest = hand
    for _ in range(count):
        rest &= rest - 1
    return hand ^ rest
