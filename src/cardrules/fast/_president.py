"""A round of President in compiled code: the order of steps. The rules are in ``president._rules``.

Moves are the ids of ``cardrules.encoding``: ``4 * rank + count - 1`` for a play, 52 for the pass.
Nothing here validates.
"""

import numpy as np

from cardrules import president
from cardrules._core.bits import count_bits, lowest_bit
from cardrules.encoding import _president as ids
from cardrules.fast import _president_exchange as exchange
from cardrules.fast._bits import lowest_bits, nibble, nth_bit
from cardrules.fast._jit import inlined
from cardrules.fast._luck import any_bit, any_bit_in_lanes, below
from cardrules.fast._president_position import NO_RANK, Position, hand, position_of
from cardrules.fast._tables import Tables
from cardrules.president import _rules as rules

__all__ = ["Position", "hand", "position_of"]

STRIDE = 8
"""How often lanes advance between two looks for games that have ended."""


def tables_of(config: president.Config) -> Tables:
    """Empty: the position holds every option."""
    return np.zeros(0, np.int64)


def suits_lanes(p: Position, tables: Tables) -> bool:
    """Quick mode loops over the seats at each move, which lanes cannot."""
    return not p.quick


@inlined
def is_over(p: Position) -> bool:
    """Whether the round has ended."""
    return rules.round_is_over(p.holding)


@inlined
def actors(p: Position) -> int:
    """The set of seats that may act."""
    if p.to_give or not p.quick:
        return 1 << p.seat
    if not p.top_count:
        return p.holding
    return rules.quick_actors(p.holding & ~p.passed, p.top_seat, p.beat_own_play)


@inlined
def openings(cards: int) -> int:
    """The ids of all the plays that the cards make, as a mask."""
    singles, pairs = rules.ranks_with(cards, 1), rules.ranks_with(cards, 2)
    triples, fours = rules.ranks_with(cards, 3), rules.ranks_with(cards, 4)
    return singles | (pairs << 1) | (triples << 2) | (fours << 3)


@inlined
def plays(p: Position) -> int:
    """The ids of the plays and the pass that ``p.seat`` may make after the exchange, as a mask."""
    cards = hand(p, p.seat)
    if not p.top_count:
        return openings(cards)
    cards &= rules.answers(p.top_rank, p.revolution, p.allow_equal, p.bound)
    return (rules.ranks_with(cards, p.top_count) << (p.top_count - 1)) | (1 << ids.PASS)


@inlined
def play(p: Position, move: int) -> None:
    """``p.seat`` plays or passes."""
    closes = binds = False
    if move == ids.PASS:
        p.passed |= 1 << p.seat
    else:
        rank, count = move >> 2, (move & 3) + 1
        binds = rules.binds_next(rank, p.top_rank, p.skip_on_match)
        closes = _put_down(p, rank, count)
    p.bound = False
    if closes or not (_quick_goes_on(p) if p.quick else _turn_goes_on(p, binds)):
        p.seat = rules.next_opener(p.holding, p.top_seat)
        p.top_rank = NO_RANK
        p.top_count = p.run = p.passed = 0


@inlined
def _put_down(p: Position, rank: int, count: int) -> bool:
    """Returns whether the play closes the trick."""
    held = hand(p, p.seat)
    cards = lowest_bits(held & rules.cards_of_rank(rank), count)
    p.live ^= cards
    p.run = rules.run_after(p.run, p.top_rank, rank, count)
    p.top_seat, p.top_rank, p.top_count = p.seat, rank, count
    p.passed = rules.passed_after_play(p.passed, p.pass_is_final)
    closing = rules.closing(rank, p.run, p.revolution, p.four_closes, p.strongest_closes)
    p.revolution ^= rules.turns_order(count, p.revolution_allowed)
    if cards == held:
        penalised = rules.is_penalised(rank, p.finish_on_two_penalty)
        p.places |= (_next_place(p, penalised) + 1) << (4 * p.seat)
        p.penalised += penalised
        p.holding ^= 1 << p.seat
    return closing != rules.STAYS_OPEN


@inlined
def _next_place(p: Position, penalised: bool) -> int:
    return rules.place_taken(p.players, p.players - count_bits(p.holding), p.penalised, penalised)


@inlined
def _quick_goes_on(p: Position) -> bool:
    return actors(p) != 0


@inlined
def _turn_goes_on(p: Position, binds: bool) -> bool:
    in_trick = p.holding & ~p.passed
    p.seat = rules.next_turn(in_trick, p.seat, p.top_seat)
    if binds and p.seat != rules.NOBODY:
        p.bound = rules.can_repeat(hand(p, p.seat), p.top_rank, p.top_count)
        if not p.bound:
            p.seat = rules.next_turn(in_trick, p.seat, p.top_seat)
    return p.seat != rules.NOBODY


@inlined
def allows(p: Position, tables: Tables, move: int) -> bool:
    """Whether ``p.seat`` may make a move, in any phase."""
    if p.to_give:
        start, stop = exchange.gift_ids(p)
        return start <= move < stop and exchange.gift(p, move) != 0
    return 0 <= move <= ids.PASS and (plays(p) >> move) & 1 == 1


@inlined
def step(p: Position, move: int) -> None:
    """``p.seat`` makes a move, in any phase."""
    if p.to_give:
        exchange.give(p, move)
    else:
        play(p, move)


@inlined
def place(p: Position, seat: int) -> int:
    """A seat's place, from 0, in a round that has ended."""
    taken = nibble(p.places, seat)
    return taken - 1 if taken else _next_place(p, False)


@inlined
def score(p: Position, tables: Tables, seat: int) -> int:
    """A seat's points for a round that has ended."""
    return rules.points(p.players, place(p, seat))


@inlined
def _any_quick_move(p: Position) -> int:
    """One of all the seats' moves, drawn evenly. Sets ``p.seat`` to its seat."""
    seats, total = actors(p), 0
    rest = seats
    while rest:
        p.seat = lowest_bit(rest)
        total += count_bits(plays(p))
        rest &= rest - 1
    chosen = below(p, total)
    while True:
        p.seat = lowest_bit(seats)
        legal = plays(p)
        if chosen < count_bits(legal):
            return nth_bit(legal, chosen)
        chosen -= count_bits(legal)
        seats &= seats - 1


@inlined
def prelude(p: Position, tables: Tables) -> int:
    """Random gifts to finish the exchange. Returns their number, as do the functions below."""
    moves = 0
    while p.to_give:
        exchange.give(p, exchange.any_gift(p))
        moves += 1
    return moves


@inlined
def play_out(p: Position, tables: Tables) -> int:
    """Finish the round at random."""
    moves = prelude(p, tables)
    while not is_over(p):
        play(p, _any_quick_move(p) if p.quick else any_bit(p, plays(p)))
        moves += 1
    return moves


@inlined
def advance_lane(p: Position, tables: Tables, start: Position) -> int:
    """After :func:`prelude`, the next of :func:`play_out`'s moves in classic mode, if any."""
    if is_over(p):
        return 0
    p.quick = False  # It is, and now LLVM knows.
    play(p, any_bit_in_lanes(p, plays(p)))
    return 1
