"""A round of President in compiled code: the order of steps, as in ``president._trick``.

What a play does is looked up in ``_president_tables``. Nothing here validates.
"""

from collections.abc import Callable

from cardrules._core.bits import count_bits, lowest_bit
from cardrules.encoding._president_ids import PASS
from cardrules.fast import _president_exchange as exchange
from cardrules.fast._bits import lowest_bits, nibble, nth_bit
from cardrules.fast._jit import inlined
from cardrules.fast._president_position import Position, hand, is_open, position_of
from cardrules.fast._president_tables import (
    BINDS,
    CLOSES,
    FOULS,
    MOVES,
    SKIP,
    Tables,
    edge_of,
    legal_on,
    pile_after,
    tables_of,
)
from cardrules.fast._rng import any_bit, any_bit_in_lanes, below
from cardrules.president._internals import (
    NOBODY,
    cards_of_rank,
    next_opener,
    next_turn,
    place_taken,
    quick_actors,
    round_is_over,
    sets_in,
)

__all__ = ["Position", "hand", "position_of", "tables_of"]

STRIDE = 8
"""How often lanes advance between two looks for games that have ended."""


def lane_step(p: Position, tables: Tables) -> Callable[..., int] | None:
    """What advances a lane. Quick mode loops over the seats at each move, which lanes cannot."""
    return None if p.quick else _move_in_lane


@inlined
def is_over(p: Position) -> bool:
    """Whether the round has ended."""
    return round_is_over(p.holding)


@inlined
def actors(p: Position) -> int:
    """The set of seats that may act."""
    if p.to_give or not p.quick:
        return 1 << p.seat
    return quick_actors(p.in_trick, p.top_seat, p.beat_own_play) if is_open(p) else p.holding


@inlined
def plays(p: Position, tables: Tables) -> int:
    """The ids of the plays and the pass that ``p.seat`` may make after the exchange, as a mask."""
    return (sets_in(hand(p, p.seat)) | 1 << PASS) & legal_on(tables, p.pile, p.bound)


@inlined
def play(p: Position, tables: Tables, move: int) -> None:
    """``p.seat`` plays or passes. A play that ends the round stays on the table."""
    _act(p, tables, move)
    if is_over(p):
        pass
    elif not p.quick:
        _move_on(p)
        while p.pending:
            _move_on(p)
    elif p.pending & CLOSES or not quick_actors(p.in_trick, p.top_seat, p.beat_own_play):
        _close(p)
    p.pending = 0


@inlined
def _act(p: Position, tables: Tables, move: int) -> None:
    p.bound = False
    if move == PASS:
        p.in_trick ^= 1 << p.seat
        return
    p.pending = edge = edge_of(tables, p.pile, move)
    p.pile, p.top_seat = pile_after(edge), p.seat
    held = hand(p, p.seat)
    cards = lowest_bits(held & cards_of_rank(move >> 2), (move & 3) + 1)
    p.live ^= cards
    if cards == held:
        fouls = edge & FOULS != 0
        p.places |= (_next_place(p, fouls) + 1) << (4 * p.seat)
        p.penalised += fouls
        p.holding ^= 1 << p.seat
    p.in_trick = p.in_trick & p.holding if p.pass_is_final else p.holding


@inlined
def _next_place(p: Position, penalised: bool) -> int:
    return place_taken(p.players, p.players - count_bits(p.holding), p.penalised, penalised)


@inlined
def _move_on(p: Position) -> None:
    """P30: the turn goes to the next seat. If that one is skipped, ``p.pending`` stays set."""
    edge, p.pending = p.pending, 0
    p.seat = next_turn(p.in_trick, p.seat, p.top_seat, p.top_seat_answers)
    if edge & CLOSES or p.seat == NOBODY:
        _close(p)
    elif edge >= SKIP:
        p.pending = edge - SKIP
    elif edge & BINDS:
        move = edge % MOVES
        p.bound = count_bits(hand(p, p.seat) & cards_of_rank(move >> 2)) > move & 3
        if not p.bound:
            p.seat = next_turn(p.in_trick, p.seat, p.top_seat, p.top_seat_answers)
            if p.seat == NOBODY:
                _close(p)


@inlined
def _close(p: Position) -> None:
    p.seat = next_opener(p.holding, p.top_seat)
    p.pile &= 1
    p.in_trick = p.holding


@inlined
def allows(p: Position, tables: Tables, move: int) -> bool:
    """Whether ``p.seat`` may make a move, in any phase."""
    if p.to_give:
        start, stop = exchange.gift_ids(p)
        return start <= move < stop and exchange.can_give(sets_in(hand(p, p.seat)), move)
    return 0 <= move <= PASS and (plays(p, tables) >> move) & 1 == 1


@inlined
def step(p: Position, tables: Tables, move: int) -> None:
    """``p.seat`` makes a move, in any phase."""
    if p.to_give:
        exchange.give(p, exchange.gift(p, move))
    else:
        play(p, tables, move)


@inlined
def place(p: Position, seat: int) -> int:
    """A seat's place, from 0, in a round that has ended."""
    taken = nibble(p.places, seat)
    return taken - 1 if taken else _next_place(p, False)


@inlined
def score(p: Position, tables: Tables, seat: int) -> int:
    """A seat's points for a round that has ended."""
    points: int = tables.points[place(p, seat)]
    return points


@inlined
def _any_quick_move(p: Position, tables: Tables) -> int:
    """One of all the seats' moves, drawn evenly. Sets ``p.seat`` to its seat."""
    seats, total, counts = actors(p), 0, 0  # A byte for each seat's moves.
    while seats:
        p.seat, seats = lowest_bit(seats), seats & (seats - 1)
        count = count_bits(plays(p, tables))
        total, counts = total + count, counts | count << (8 * p.seat)
    chosen, p.seat = below(p, total), 0
    while chosen >= counts & 255:
        chosen, counts, p.seat = chosen - (counts & 255), counts >> 8, p.seat + 1
    return nth_bit(plays(p, tables), chosen)


@inlined
def prelude(p: Position, tables: Tables) -> int:
    """Random gifts to finish the exchange. Returns their number, as do the functions below."""
    moves = 0
    while p.to_give:
        exchange.give(p, exchange.gift(p, exchange.any_gift(p)))
        moves += 1
    return moves


@inlined
def play_out(p: Position, tables: Tables) -> int:
    """Finish the round at random."""
    moves = prelude(p, tables)
    while not is_over(p):
        play(p, tables, _any_quick_move(p, tables) if p.quick else any_bit(p, plays(p, tables)))
        moves += 1
    return moves


@inlined
def _move_in_lane(p: Position, tables: Tables, start: Position) -> int:
    """After :func:`prelude`, the next of :func:`play_out`'s moves in classic mode, if any.

    A lane cannot loop, so each seat that is skipped takes a call of its own.
    """
    if is_over(p):
        return 0
    moves = not p.pending
    if moves:
        _act(p, tables, any_bit_in_lanes(p, plays(p, tables)))
    _move_on(p)
    return int(moves)
