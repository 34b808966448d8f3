"""A hand of King in compiled code: the order of steps. The rules are in ``king._rules``.

Moves are the ids of ``cardrules.encoding``, so a card's id is its bit. Nothing here validates.
"""

from collections.abc import Callable

import numpy as np

from cardrules import king
from cardrules._core.bits import count_bits
from cardrules.fast import _king_auction as auction
from cardrules.fast._bits import nibble
from cardrules.fast._jit import inlined
from cardrules.fast._king_position import OVER, PLAY, Position, hand, holder, position_of
from cardrules.fast._luck import any_bit, any_bit_in_lanes
from cardrules.fast._tables import Tables
from cardrules.king import _rules as rules

__all__ = ["Position", "hand", "position_of"]

STRIDE = rules.TRICKS
"""How often lanes advance between two looks for games that have ended."""


def tables_of(config: king.Config) -> Tables:
    """Empty: the position holds every option."""
    return np.zeros(0, np.int64)


def suits_lanes(p: Position, tables: Tables) -> bool:
    return True


@inlined
def is_over(p: Position) -> bool:
    """Whether the hand has ended."""
    return p.phase == OVER


@inlined
def plays(p: Position) -> int:
    """The cards that ``p.seat`` may play, in the phase ``PLAY``."""
    return _follows(p, p.seat) if p.led else rules.leads(hand(p, p.seat), p.contract)


@inlined
def _follows(p: Position, seat: int) -> int:
    return rules.follows(hand(p, seat), p.led, p.contract, p.king_forced_on_hearts)


@inlined
def play(p: Position, card: int) -> None:
    """``p.seat`` plays a card."""
    p.live ^= 1 << card
    p.table |= 1 << card
    p.seat = (p.seat + 1) % rules.SEATS
    if not p.led:
        p.led = rules.suit_of(card)
    elif count_bits(p.table) == rules.SEATS:
        _finish_trick(p)


@inlined
def _finish_trick(p: Position) -> None:
    p.seat = holder(p, rules.winning_card(p.table, p.led, p.trumps))
    p.tricks += 1 << (4 * p.seat)
    p.taken += rules.counted(p.contract, p.table, count_bits(p.live) // rules.SEATS) << (4 * p.seat)
    p.table = p.led = 0
    if rules.hand_is_over(p.contract, p.live, p.stop_early):
        p.phase = OVER


@inlined
def legal(p: Position) -> tuple[int, int]:
    """The legal moves in any phase: an id, and a mask whose bit 0 stands for that id."""
    return (0, plays(p)) if p.phase == PLAY else auction.calls(p)


@inlined
def allows(p: Position, tables: Tables, move: int) -> bool:
    """Whether ``p.seat`` may make a move, in any phase."""
    first, moves = legal(p)
    return first <= move < first + 64 and (moves >> (move - first)) & 1 == 1


@inlined
def step(p: Position, move: int) -> None:
    """``p.seat`` makes a move, in any phase."""
    if p.phase == PLAY:
        play(p, move)
    else:
        auction.speak(p, move)


@inlined
def score(p: Position, tables: Tables, seat: int) -> int:
    """A seat's points for a hand that has ended."""
    points = rules.score(p.contract, p.down, nibble(p.taken, seat))
    if p.sold:
        points += rules.payment(seat, p.first_seat, p.high_bidder, auction.price(p))
    return points


@inlined
def prelude(p: Position, tables: Tables) -> int:
    """Random moves up to the start of a trick. Returns their number, as do the functions below."""
    moves = 0
    while p.phase < PLAY or p.led:
        first, legal_moves = legal(p)
        step(p, first + any_bit(p, legal_moves))
        moves += 1
    return moves


@inlined
def _random_trick(p: Position, draw: Callable[[Position, int], int]) -> int:
    """Four calls of :func:`play` in one, so that no follower waits for the one before."""
    lead = draw(p, rules.leads(hand(p, p.seat), p.contract))
    p.led = rules.suit_of(lead)
    p.table = 1 << lead
    p.table |= 1 << draw(p, _follows(p, (p.seat + 1) % rules.SEATS))
    p.table |= 1 << draw(p, _follows(p, (p.seat + 2) % rules.SEATS))
    p.table |= 1 << draw(p, _follows(p, (p.seat + 3) % rules.SEATS))
    p.live ^= p.table
    _finish_trick(p)
    return rules.SEATS


@inlined
def play_out(p: Position, tables: Tables) -> int:
    """Finish the hand at random."""
    moves = prelude(p, tables)
    while not is_over(p):
        moves += _random_trick(p, any_bit)
    return moves


@inlined
def advance_lane(p: Position, tables: Tables, start: Position) -> int:
    """After :func:`prelude`, the next of :func:`play_out`'s tricks, if any."""
    # LLVM vectorises a look-up by contract only if it is in range and the same in every lane.
    p.contract = min(max(start.contract, 0), rules.FESTA)
    return 0 if is_over(p) else _random_trick(p, any_bit_in_lanes)
