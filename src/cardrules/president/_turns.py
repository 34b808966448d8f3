"""Who acts next, worked out once for each size of table and way of taking turns."""

import functools
from typing import TypeAlias

from cardrules._core.bits import set_bits
from cardrules.president._config import MOST_PLAYERS, Config, Mode
from cardrules.president._seats import NOBODY, next_turn, quick_actors

SEATS_IN = tuple(tuple(set_bits(seats)) for seats in range(1 << MOST_PLAYERS))
"""The seats of each mask, ascending."""

Seats: TypeAlias = tuple[int, ...]
Turns: TypeAlias = tuple[tuple[tuple[Seats, ...], ...], ...]
"""The seats to act, by the top play's seat, by the seat that has just had its turn, and by the
mask of the seats in the trick. If there are none, the trick closes."""


def turns_for(config: Config) -> Turns:
    if config.mode is Mode.QUICK:
        return _turns(config.players, True, config.beat_own_play)
    return _turns(config.players, False, config.top_seat_answers)


@functools.cache
def _turns(players: int, quick: bool, top_seat_acts: bool) -> Turns:
    def to_act(top_seat: int, seat: int, in_trick: int) -> Seats:
        if quick:
            return SEATS_IN[quick_actors(in_trick, top_seat, top_seat_acts)]
        following = next_turn(in_trick, seat, top_seat, top_seat_acts)
        return () if following == NOBODY else SEATS_IN[1 << following]

    seats, masks = range(players), range(1 << players)
    return tuple(
        tuple(tuple(to_act(top_seat, seat, mask) for mask in masks) for seat in seats)
        for top_seat in seats
    )
