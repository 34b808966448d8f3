"""A hand of King in compiled code: the order of steps. The duties and prices are in the tables.

Moves are the ids of ``cardrules.encoding``, so a card's id is its bit. Nothing here validates.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy import uint64

from cardrules._core.bits import count_bits, lowest_bit
from cardrules.fast import _king_auction as auction
from cardrules.fast._jit import inlined
from cardrules.fast._king_position import (
    OVER,
    PLAY,
    Position,
    add_points,
    hand,
    hands_from,
    holder,
    points_of,
    position_of,
)
from cardrules.fast._king_tables import FALLEN, PAGE, Tables, page_of, playable, row_of, tables_of
from cardrules.fast._rng import any_bit, any_bit_in_lanes
from cardrules.king._internals import _rules as rules

__all__ = ["Position", "hand", "position_of", "tables_of"]

STRIDE = rules.TRICKS
"""How often lanes advance between two looks for games that have ended."""
_PLAIN_DEPTH, _USUAL_DEPTH = 2, 3
"""The most demands on a seat in the source's hands, and under a house rule or two."""


@inlined
def kind_of(p: Position, tables: Tables) -> Any:
    return tables.kinds[uint64(p.kind)]


@inlined
def _is_plain(kind: Any) -> bool:
    """Whether a hand is as simple as the source's, whose followers need not wait for each other."""
    return bool(
        kind.depth <= _PLAIN_DEPTH and kind.each and not kind.reads_best and not kind.reads_fallen
    )


def lane_step(p: Position, tables: Tables) -> Callable[..., int] | None:
    """What advances a lane. A lane cannot loop, as it would over many demands or unequal prices."""
    kind = tables.kinds.view(np.recarray)[p.kind]
    if _is_plain(kind):
        return _plain_trick_in_lane
    return _usual_trick_in_lane if kind.depth <= _USUAL_DEPTH and kind.each else None


@inlined
def is_over(p: Position) -> bool:
    """Whether the hand has ended."""
    return p.phase == OVER


@inlined
def deal(p: Position, tables: Tables, hands: Sequence[int]) -> None:
    """Make each seat the holder of its cards, played or not."""
    p.ones, p.twos = hands[1] | hands[3], hands[2] | hands[3]
    find_playable(p, tables)


@inlined
def find_playable(p: Position, tables: Tables) -> None:
    p.playable = 0
    if p.phase == PLAY:
        kind, row = kind_of(p, tables), rules.NO_CARD
        if p.led:  # Any card of the suit led will do, if no rule looks.
            row = _follower_row(p, lowest_bit(p.led), kind.reads_best)
        page = page_of(kind, rules.ALL_CARDS ^ p.live ^ p.table)
        p.playable = playable(tables, page + row, hand(p, p.seat), kind.depth)


@inlined
def _follower_row(p: Position, lead: int, reads_best: bool) -> int:
    return row_of(p.led, rules.winning_card(p.table, p.led, p.trumps)) if reads_best else lead


@inlined
def _play(p: Position, tables: Tables, card: int) -> None:
    p.live ^= 1 << card
    p.table |= 1 << card
    p.seat = (p.seat + 1) % rules.SEATS
    if not p.led:
        p.led = rules.suit_of(card)
    elif count_bits(p.table) == rules.SEATS:
        _finish_trick(p, kind_of(p, tables), False)


@inlined
def _finish_trick(p: Position, kind: Any, is_plain: bool) -> None:
    p.seat = holder(p, rules.winning_card(p.table, p.led, p.trumps))
    number = rules.TRICKS - 1 - count_bits(p.live) // rules.SEATS
    p.tricks += 1 << (8 * p.seat)
    p.taken += rules.counted(kind, p.table, number) << (8 * p.seat)
    if not is_plain and not kind.each:
        add_points(p, p.seat, rules.gain(kind, p.table, number))
    p.table = p.led = 0
    if not p.live & kind.needed:
        p.phase = OVER


@inlined
def legal(p: Position) -> tuple[int, int]:
    """The legal moves in any phase: an id, and a mask whose bit 0 stands for that id."""
    return (0, p.playable) if p.phase == PLAY else auction.calls(p)


@inlined
def allows(p: Position, tables: Tables, move: int) -> bool:
    """Whether ``p.seat`` may make a move, in any phase."""
    first, moves = legal(p)
    return first <= move < first + 64 and (moves >> (move - first)) & 1 == 1


@inlined
def step(p: Position, tables: Tables, move: int) -> None:
    """``p.seat`` makes a move, in any phase."""
    if p.phase == PLAY:
        _play(p, tables, move)
    else:
        auction.speak(p, move)
    find_playable(p, tables)


@inlined
def score(p: Position, tables: Tables, seat: int) -> int:
    """A seat's points for a hand that has ended."""
    points = points_of(p, kind_of(p, tables), seat)
    if p.sold:
        points += rules.payment(seat, p.first_seat, p.high_bidder, auction.price(p))
    return points


@inlined
def prelude(p: Position, tables: Tables) -> int:
    """Random moves up to the start of a trick. Returns their number, as do the functions below."""
    moves = 0
    while p.phase < PLAY or p.led:
        first, legal_moves = legal(p)
        step(p, tables, first + any_bit(p, legal_moves))
        moves += 1
    return moves


@inlined
def _random_trick(
    p: Position,
    tables: Tables,
    page: int,
    depth: int,
    reads_best: bool,
    draw: Callable[[Position, int], int],
) -> None:
    """Four cards at once. Given constants for ``depth`` and ``reads_best``, it has no branch."""
    first, second, third, fourth = hands_from(p, p.seat)
    lead = draw(p, playable(tables, page + rules.NO_CARD, first, depth))
    p.led, p.table = rules.suit_of(lead & 63), 1 << lead  # Lanes can divide only a small number.
    p.table |= 1 << draw(p, playable(tables, page + lead, second, depth))
    row = _follower_row(p, lead, reads_best)
    p.table |= 1 << draw(p, playable(tables, page + row, third, depth))
    row = _follower_row(p, lead, reads_best)
    p.table |= 1 << draw(p, playable(tables, page + row, fourth, depth))
    p.live ^= p.table


@inlined
def _random_tricks(
    p: Position, tables: Tables, depth: int, reads_best: bool, is_plain: bool
) -> None:
    kind = kind_of(p, tables)
    while not is_over(p):
        page = kind.first_row if is_plain else page_of(kind, rules.ALL_CARDS ^ p.live)
        _random_trick(p, tables, page, depth, reads_best, any_bit)
        _finish_trick(p, kind, is_plain)


@inlined
def play_out(p: Position, tables: Tables) -> int:
    """Finish the hand at random."""
    moves = prelude(p, tables) + count_bits(p.live)
    kind = kind_of(p, tables)
    # Each of these compiles to a loop of its own, without the steps that it does not need.
    if _is_plain(kind) and kind.depth == 1:
        _random_tricks(p, tables, 1, False, True)
    elif _is_plain(kind):
        _random_tricks(p, tables, _PLAIN_DEPTH, False, True)
    elif kind.depth > _USUAL_DEPTH:
        _random_tricks(p, tables, kind.depth, True, False)
    elif kind.reads_best:
        _random_tricks(p, tables, _USUAL_DEPTH, True, False)
    else:
        _random_tricks(p, tables, _USUAL_DEPTH, False, False)
    return moves - count_bits(p.live)


@inlined
def _trick_in_lane(p: Position, tables: Tables, start: Position, is_plain: bool) -> int:
    """After :func:`prelude`, the next of :func:`play_out`'s tricks, if any."""
    if is_over(p):
        return 0
    # A festa's kinds count the same things and lie end to end, so all lanes can read one record.
    kind = kind_of(start, tables)
    if is_plain:
        page, depth = kind.first_row + PAGE * (p.kind - start.kind), _PLAIN_DEPTH
    else:
        page, depth = page_of(kind, rules.ALL_CARDS ^ p.live), _USUAL_DEPTH
        page += PAGE * (p.kind - start.kind) * (FALLEN if kind.reads_fallen else 1)
    _random_trick(p, tables, page, depth, not is_plain, any_bit_in_lanes)
    _finish_trick(p, kind, True)
    return rules.SEATS


@inlined
def _plain_trick_in_lane(p: Position, tables: Tables, start: Position) -> int:
    return _trick_in_lane(p, tables, start, True)


@inlined
def _usual_trick_in_lane(p: Position, tables: Tables, start: Position) -> int:
    return _trick_in_lane(p, tables, start, False)
