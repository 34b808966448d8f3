"""The rules of President, as pure functions over ints and bools.

The engine calls them as Python and ``cardrules.fast`` compiles them, so they use nothing else.

A set of cards is a mask with bit ``4 * rank + suit``. Ranks count in the normal order (P1), from
0 for the 3 to 12 for the 2, and suits from clubs to spades. A set of seats has bit ``seat``.
"""

from cardrules._core.bits import count_bits, highest_bit, lowest_bit

THREE = 0
TWO = 12
ALL_CARDS = (1 << 52) - 1
QUEEN_OF_HEARTS = 1 << (4 * 9 + 2)
CLUBS = ALL_CARDS // 15
NOBODY = -1

# What a play does to its trick.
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


def answers(top_rank: int, revolution: bool, allow_equal: bool, bound: bool) -> int:
    """P6, P11: the cards that may be played on the top play."""
    return cards_of_rank(top_rank) if bound else strong_enough(top_rank, revolution, allow_equal)


def passed_after_play(passed: int, pass_is_final: bool) -> int:
    """P7: the seats that are still out of the trick after a play."""
    return passed if pass_is_final else 0


def next_seat(seats: int, seat: int) -> int:
    """The first of ``seats`` clockwise from ``seat``, which itself comes last."""
    later = seats & (-2 << seat)
    return lowest_bit(later if later else seats)


def next_turn(in_trick: int, seat: int, top_seat: int) -> int:
    """P8: who acts after ``seat``, or ``NOBODY`` if the turn has come round: the trick closes."""
    following = next_seat(in_trick | (1 << top_seat), seat)
    return NOBODY if following == top_seat else following


def next_opener(holding: int, top_seat: int) -> int:
    """P9: the top play's seat, or else the next that has cards."""
    return top_seat if (holding >> top_seat) & 1 else next_seat(holding, top_seat)


def turns_order(count: int, revolution_allowed: bool) -> bool:
    """P10: four cards in a single play."""
    return revolution_allowed and count == 4


def binds_next(rank: int, covered_rank: int, skip_on_match: bool) -> bool:
    """P11: a play of the rank that it covers binds the next seat."""
    return skip_on_match and rank == covered_rank


def can_repeat(hand: int, rank: int, count: int) -> bool:
    """P11: a bound seat that cannot repeat the play is skipped."""
    return count_bits(hand & cards_of_rank(rank)) >= count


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


def round_is_over(holding: int) -> bool:
    """P14: only one seat holds cards."""
    return count_bits(holding) == 1


def is_penalised(rank: int, finish_on_two_penalty: bool) -> bool:
    """P15: whether going out on this rank sends a seat to the bottom."""
    return finish_on_two_penalty and rank == TWO


def place_taken(players: int, gone_out: int, penalised_so_far: int, penalised: bool) -> int:
    """P14, P15: the place, from 0, of the next seat to go out or of the one left with cards."""
    return players - 1 - penalised_so_far if penalised else gone_out - penalised_so_far


def points(players: int, place: int) -> int:
    """P16: one for each seat ranked below."""
    return players - 1 - place


def exchanges(players: int) -> int:
    """P17: how many pairs exchange. Pair ``i`` is the seats ``i`` places from either end."""
    return 2 if players >= 4 else 1


def exchange_size(pair: int) -> int:
    """P17: two cards between president and scum, one between the vices."""
    return 2 - pair


def strongest_cards(hand: int, count: int) -> int:
    """P17: under the normal order, spades first among equals."""
    rest = hand
    for _ in range(count):
        rest ^= 1 << highest_bit(rest)
    return hand ^ rest


def weakest_cards(hand: int, count: int) -> int:
    """P21: under the normal order, clubs first among equals."""
    rest = hand
    for _ in range(count):
        rest &= rest - 1
    return hand ^ rest


def weakest_single(hand: int, revolution: bool) -> int:
    """P21, P22: under the order in force, clubs first among equals."""
    return weakest_cards(hand & cards_of_rank(highest_bit(hand) // 4) if revolution else hand, 1)


def opens_first_round(hand: int, quick: bool) -> bool:
    """P3: whether this hand's seat opens round 1. If no seat does, seat 0 opens."""
    return not quick and (hand & QUEEN_OF_HEARTS) != 0


def quick_actors(in_trick: int, top_seat: int, beat_own_play: bool) -> int:
    """P19, P20: who may act on an open trick. With no rival left in it, nobody: it closes."""
    rivals = in_trick & ~(1 << top_seat)
    return in_trick if rivals and beat_own_play else rivals
