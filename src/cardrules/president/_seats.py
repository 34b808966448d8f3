"""Whose turn it is and who takes which place, in arithmetic that ``cardrules.fast`` can compile.

A set of seats is a mask with bit ``seat``. A seat is *in the trick* if it holds cards and has not
passed.
"""

from cardrules._core.bits import count_bits, lowest_bit

NOBODY = -1


def next_seat(seats: int, seat: int) -> int:
    """The first of ``seats`` clockwise from ``seat``, which itself comes last."""
    later = seats & (-2 << seat)
    return lowest_bit(later if later else seats)


def next_turn(in_trick: int, seat: int, top_seat: int, top_seat_answers: bool) -> int:
    """P8, P29: who acts after ``seat``, or ``NOBODY`` if the trick closes."""
    if top_seat_answers:
        return next_seat(in_trick, seat) if in_trick else NOBODY
    following = next_seat(in_trick | (1 << top_seat), seat)
    return NOBODY if following == top_seat else following


def quick_actors(in_trick: int, top_seat: int, beat_own_play: bool) -> int:
    """P19, P20: who may act on an open trick. With no rival left in it, nobody: it closes."""
    rivals = in_trick & ~(1 << top_seat)
    return in_trick if rivals and beat_own_play else rivals


def next_opener(holding: int, top_seat: int) -> int:
    """P9: the top play's seat, or else the next that has cards."""
    return top_seat if (holding >> top_seat) & 1 else next_seat(holding, top_seat)


def round_is_over(holding: int) -> bool:
    """P14: only one seat holds cards."""
    return count_bits(holding) == 1


def place_taken(players: int, gone_out: int, penalised_so_far: int, penalised: bool) -> int:
    """P14, P15: the place, from 0, of the next seat to go out or of the one left with cards."""
    return players - 1 - penalised_so_far if penalised else gone_out - penalised_so_far
