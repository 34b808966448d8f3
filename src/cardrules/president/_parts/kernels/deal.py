"""A round of President in compiled code: the steps of ``_engine``, on masks.

What a play does is looked up in ``tables``. ``moves`` lists the legal ones.
"""

from numpy import uint64

from cardrules._core.bits import count_bits, highest_bit, lowest_bit
from cardrules.fast._jit import inlined
from cardrules.fast._kernels import Row
from cardrules.fast._rng import any_bit, below
from cardrules.president._parts.action_ids import PASS
from cardrules.president._parts.kernels.moves import any_move as any_move
from cardrules.president._parts.kernels.moves import (
    cards_of,
    count_moves,
    find_moves,
    nth_move,
    outcome_of,
)
from cardrules.president._parts.kernels.moves import is_legal as is_legal
from cardrules.president._parts.kernels.moves import next_move as next_move
from cardrules.president._parts.kernels.position import Position, is_open
from cardrules.president._parts.kernels.position import position_of as position_of
from cardrules.president._parts.kernels.tables import Tables
from cardrules.president._parts.kernels.tables import tables_of as tables_of
from cardrules.president._parts.masks import cards_of_rank, strongest_cards, weakest_cards
from cardrules.president._parts.outcomes import Outlook

NOBODY = -1


@inlined
def redeal(p: Position, tables: Tables, owned: Row) -> None:
    for seat in range(p.players):
        p.hands[seat] = owned[seat] & ~p.gone if (p.holding >> seat) & 1 else 0
    find_moves(p, tables)


@inlined
def step(p: Position, tables: Tables, move: int) -> None:
    if p.to_give:
        _give(p, cards_of(p, tables, move))
    else:
        _play(p, tables, move)


@inlined
def play_out(p: Position, tables: Tables) -> int:
    moves = 0
    while not is_over(p):
        step(p, tables, _any_seats_move(p, tables))
        moves += 1
    return moves


@inlined
def _any_seats_move(p: Position, tables: Tables) -> int:
    """One of all the seats' moves, drawn evenly. Sets ``p.seat`` to its seat."""
    if not p.quick:
        find_moves(p, tables)
        return any_move(p, tables)
    seats, total = actors(p), 0
    for seat in range(p.players):
        total += _count_moves_of(p, tables, seat) if (seats >> seat) & 1 else 0
    chosen = below(p, total)
    while True:
        count = _count_moves_of(p, tables, lowest_bit(seats))
        if chosen < count:
            return nth_move(p, tables, chosen)
        chosen, seats = chosen - count, seats & (seats - 1)


@inlined
def _count_moves_of(p: Position, tables: Tables, seat: int) -> int:
    p.seat = seat
    find_moves(p, tables)
    return count_moves(p, tables)


# The turn


@inlined
def actors(p: Position) -> int:
    """The seats that may act. A quick trick has none once its top play has no rival (P19, P20)."""
    if p.to_give or not p.quick:
        return 1 << p.seat
    if not is_open(p):
        return p.holding
    rivals = p.in_trick & ~(1 << p.top_seat)
    return p.in_trick if rivals and p.top_seat_acts else rivals


@inlined
def await_move(p: Position, tables: Tables) -> None:
    if p.quick:
        p.seat = any_bit(p, actors(p))
    find_moves(p, tables)


@inlined
def _next_among(p: Position, seats: int, seat: int) -> int:
    """The first of ``seats`` after ``seat`` in the direction of play. It comes last itself."""
    if p.clockwise:
        return lowest_bit(seats & (-2 << seat) or seats)
    return highest_bit(seats & ((1 << seat) - 1) or seats)


@inlined
def _next_turn(p: Position, seat: int) -> int:
    """Who answers after ``seat``, or ``NOBODY`` if the trick closes (P8, P29)."""
    if p.top_seat_acts:
        return _next_among(p, p.in_trick, seat) if p.in_trick else NOBODY
    following = _next_among(p, p.in_trick | (1 << p.top_seat), seat)
    return NOBODY if following == p.top_seat else following


# A trick


@inlined
def _play(p: Position, tables: Tables, move: int) -> None:
    """``p.seat`` plays or passes. A play that ends the round stays on the table."""
    outcome = tables.outcomes[uint64(p.pile)]  # A pass has no effect.
    if move == PASS:
        p.in_trick ^= 1 << p.seat
    else:
        outcome = outcome_of(p, tables, move)
        p.pile, p.top = outcome.pile, move
        _put_down(p, cards_of(p, tables, move), outcome)
    p.bound = False
    if is_over(p):
        return
    if outcome.closes or (p.quick and not actors(p)):
        _close_trick(p, outcome)
    elif not p.quick:
        _move_turn_on(p, outcome)


@inlined
def _put_down(p: Position, cards: int, outcome: Outlook) -> None:
    """The seat goes out if these were its last cards, which may topple a president (P35)."""
    seat = p.top_seat = p.seat
    p.hands[uint64(seat)] ^= cards
    p.played[uint64(seat)] |= cards
    p.gone |= cards
    p.clockwise ^= outcome.turns_round
    if not p.hands[uint64(seat)]:
        go_out(p, seat, outcome.fouls)
        if p.may_fall & p.holding and _best_free_place(p) > 1 and not is_over(p):
            go_out(p, lowest_bit(p.may_fall), True)
    p.in_trick = p.in_trick & p.holding if p.pass_is_final else p.holding


@inlined
def _move_turn_on(p: Position, outcome: Outlook) -> None:
    """Pass over the seats that are skipped, and then one that is bound and cannot match (P30)."""
    seat, skips = _next_turn(p, p.seat), outcome.skips
    while skips and seat != NOBODY:
        seat, skips = _next_turn(p, seat), skips - 1
    if outcome.binds and seat != NOBODY:
        p.bound = count_bits(p.hands[seat] & cards_of_rank(outcome.strength)) >= outcome.length
        if not p.bound:
            seat = _next_turn(p, seat)
    if seat == NOBODY:
        _close_trick(p, outcome)
    else:
        p.seat = seat


@inlined
def _close_trick(p: Position, outcome: Outlook) -> None:
    """The seat that made the top play opens, or else the next that has cards (P9)."""
    has_cards = (p.holding >> p.top_seat) & 1
    p.seat = p.top_seat if has_cards else _next_among(p, p.holding, p.top_seat)
    p.pile = outcome.revolution
    p.in_trick = p.holding


# The end of a round


@inlined
def is_over(p: Position) -> bool:
    """Whether only one seat holds cards (P14)."""
    return count_bits(p.holding) == 1


@inlined
def go_out(p: Position, seat: int, fouled: bool) -> None:
    """The seat takes the best place that is free or, after a foul, the worst (P14, P15)."""
    p.places[seat] = (p.players - p.penalised) if fouled else _best_free_place(p)
    p.penalised += fouled
    p.holding ^= 1 << seat
    p.hands[seat] = 0


@inlined
def _best_free_place(p: Position) -> int:
    return p.players - count_bits(p.holding) - p.penalised + 1


@inlined
def place(p: Position, seat: int) -> int:
    """A seat's place from 1, once it has gone out or the round has ended."""
    return p.places[seat] if p.places[seat] else _best_free_place(p)


@inlined
def score(p: Position, tables: Tables, seat: int) -> int:
    points: int = tables.points[place(p, seat) - 1]
    return points


# The beginning of a round, and the exchange


@inlined
def begin_round(p: Position) -> None:
    """With new ``hands``, move every card that no seat has a say in (P17, P27)."""
    for seat in range(p.players):
        p.played[seat] = p.places[seat] = p.given[seat] = p.received[seat] = 0
    p.holding = p.in_trick = (1 << p.players) - 1
    p.gone = p.pile = p.penalised = p.to_give = p.may_fall = 0
    p.bound, p.clockwise = False, True
    if not p.previous_places[0]:
        p.seat = _holder_of(p, p.opening_card)
        return
    p.may_fall = p.president_falls << _ranked(p, 1)
    for pair in range(p.players // 2):
        high, low = _ranked(p, pair + 1), _ranked(p, p.players - pair)
        _hand_over(p, strongest_cards(p.hands[low], p.exchange[pair]), low, high)
    _await_pair(p, 0)
    while p.to_give and p.return_weakest:
        _give(p, weakest_cards(p.hands[p.seat], p.to_give))


@inlined
def _give(p: Position, cards: int) -> None:
    _hand_over(p, cards, p.seat, _ranked(p, p.players - p.pair))
    _await_pair(p, p.pair + 1)


@inlined
def _hand_over(p: Position, cards: int, giver: int, receiver: int) -> None:
    p.hands[giver] ^= cards
    p.hands[receiver] |= cards
    p.given[giver] = p.received[receiver] = cards


@inlined
def _await_pair(p: Position, pair: int) -> None:
    """Wait for a pair's gift or, after the last pair, for the round's opener (P26)."""
    p.pair, p.to_give = pair, p.exchange[pair]
    if p.to_give:
        p.seat = _ranked(p, pair + 1)
    elif p.card_opens_later:
        p.seat = _holder_of(p, p.opening_card)
    else:
        p.seat = _ranked(p, 1 if p.president_opens_later else p.players)


@inlined
def _ranked(p: Position, place: int) -> int:
    """The seat that took a place, from 1, in the round before."""
    seat = 0
    while p.previous_places[seat] != place:
        seat += 1
    return seat


@inlined
def _holder_of(p: Position, card: int) -> int:
    """The seat that holds a card, or seat 0 if none does."""
    for seat in range(p.players):
        if p.hands[seat] & card:
            return seat
    return 0
