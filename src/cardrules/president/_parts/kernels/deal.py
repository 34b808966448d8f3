"""A round of President in compiled code: the steps of ``_engine``, on masks.

What a play does is looked up in ``tables``. Cards are masks as in ``masks``, and a set of seats is
a mask with bit ``seat``.
"""

from collections.abc import Sequence

import attrs
import numpy as np

from cardrules._core.bits import count_bits, lowest_bit
from cardrules.fast._jit import inline_all, inlined, nth_bit
from cardrules.fast._kernels import Row
from cardrules.fast._rng import any_bit, below
from cardrules.president._config import Opener, exchange_sizes
from cardrules.president._pack import JOKER
from cardrules.president._parts import masks
from cardrules.president._parts.action_ids import (
    GIVE_ONE,
    GIVE_THREE,
    GIVE_TWO,
    PAIRS,
    PASS,
    TRIPLES,
)
from cardrules.president._parts.arrays import gifts_of
from cardrules.president._parts.kernels.tables import (
    BINDS,
    CLOSES,
    FOULS,
    MOST_SEATS,
    SKIP,
    Tables,
    edge_of,
    legal_on,
    number_of,
    pile_after,
)
from cardrules.president._parts.kernels.tables import tables_of as tables_of
from cardrules.president._parts.masks import cards_of_rank, sets_in, strongest_cards, weakest_cards
from cardrules.president._state import State

inline_all(masks)

NOBODY = -1
_GIFTS = (*[(rank,) for rank in range(JOKER)], *PAIRS, *TRIPLES)
_NEEDS = np.array([sum({(2 ** each.count(r) - 1) << 4 * r for r in each}) for each in _GIFTS])
"""For each gift, the ``sets_in`` of its cards."""
_FIRST_GIFTS = np.array([GIVE_ONE, GIVE_TWO, GIVE_THREE, GIVE_ONE + len(_GIFTS)])
"""Where the ids of the gifts of each size start."""


@attrs.define(kw_only=True)
class Position:
    """Each list has ``MOST_SEATS`` entries, and those that are not in use are 0."""

    players: int
    quick: bool
    pass_is_final: bool
    top_seat_acts: bool
    """Whether the seat that made the top play may answer it too (P19, P29)."""

    seat: int
    """The seat to act. In quick play, ``draw_seat`` sets it before each move."""
    top_seat: int
    pile: int
    """Its number in the tables, which is above 1 while a trick is open."""
    bound: bool
    holding: int
    """The seats that hold cards."""
    in_trick: int
    """Those of them that have not passed."""
    to_give: int
    """0 once the exchange is over."""
    gone: int
    """The cards that have been played."""
    rng: int = 0
    hands: list[int]
    played: list[int]
    places: list[int]
    """A seat's place counted from 1, once it has gone out."""
    penalised: int
    """How many seats have been sent to the bottom."""

    previous_places: list[int]
    """The same for the round before, if there was one."""
    given: list[int]
    received: list[int]
    pair: int
    """Which pair of seats is exchanging, counted from the president and the scum inwards."""
    exchange: list[int]
    """The size of each pair's exchange."""
    return_weakest: bool
    opening_card: int
    """As a mask, which is 0 if no card ever decides."""
    card_opens_later: bool
    president_opens_later: bool


def position_of(state: State) -> Position:
    """The current round of a match that is not over."""
    config, round, seats = state.config, state._round, range(state.config.players)
    card = None if round.turn.quick else config.opening_card
    gifts = [gifts_of(seat, round.transfers, state._hands[seat].moved) for seat in seats]
    places = {out.seat: out.place + 1 for out in round.finished}
    return Position(
        players=config.players,
        quick=round.turn.quick,
        pass_is_final=config.pass_is_final,
        top_seat_acts=round.turn.top_seat_acts,
        seat=state.to_act[0],
        top_seat=round.trick[-1].seat if round.trick else 0,
        pile=number_of(round.rulebook, round.pile),
        bound=state.bound,
        holding=sum([1 << seat for seat in round.turn.holding]),
        in_trick=sum([1 << seat for seat in round.turn.in_trick]),
        to_give=state.to_give,
        gone=round.pack.whole ^ round.unplayed,
        hands=_padded([round.held(seat, state._hands[seat]) for seat in seats]),
        played=_padded(round.played),
        places=_padded([places.get(seat, 0) for seat in seats]),
        penalised=sum([out.penalised for out in round.finished]),
        previous_places=_padded([round.ranking.index(seat) + 1 for seat in sorted(round.ranking)]),
        given=_padded([given for given, _ in gifts]),
        received=_padded([received for _, received in gifts]),
        pair=sum([not each.forced for each in state.exchanges]),
        exchange=_padded(exchange_sizes(config)),
        return_weakest=config.return_weakest,
        opening_card=0 if card is None else round.pack.only(card),
        card_opens_later=config.later_opener is Opener.OPENING_CARD,
        president_opens_later=config.later_opener is Opener.PRESIDENT,
    )


def _padded(values: Sequence[int]) -> list[int]:
    return [*values, *[0] * (MOST_SEATS - len(values))]


@inlined
def redeal(p: Position, tables: Tables, owned: Row) -> None:
    for seat in range(p.players):
        p.hands[seat] = owned[seat] & ~p.gone


@inlined
def step(p: Position, tables: Tables, move: int) -> None:
    if p.to_give:
        _give(p, _cards_of_gift(p, move))
    else:
        _play(p, tables, move)


@inlined
def play_out(p: Position, tables: Tables) -> int:
    moves = 0
    while not is_over(p):
        if p.to_give:
            move = any_call(p)
        else:
            move = _any_quick_move(p, tables) if p.quick else any_bit(p, plays(p, tables))
        step(p, tables, move)
        moves += 1
    return moves


@inlined
def _any_quick_move(p: Position, tables: Tables) -> int:
    """One of all the seats' moves, drawn evenly. Sets ``p.seat`` to its seat."""
    seats, total = actors(p), 0
    for seat in range(p.players):
        p.seat = seat
        total += count_bits(plays(p, tables)) * ((seats >> seat) & 1)
    chosen, p.seat = below(p, total), lowest_bit(seats)
    while chosen >= count_bits(plays(p, tables)):
        chosen -= count_bits(plays(p, tables))
        p.seat = _next_among(seats, p.seat)
    return nth_bit(plays(p, tables), chosen)


# The turn


@inlined
def is_open(p: Position) -> bool:
    """Whether there is a play to beat."""
    return p.pile > 1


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
def draw_seat(p: Position) -> None:
    if p.quick:
        p.seat = any_bit(p, actors(p))


@inlined
def _next_among(seats: int, seat: int) -> int:
    """The first of ``seats`` after ``seat``, which itself comes last."""
    later = seats & (-2 << seat)
    return lowest_bit(later if later else seats)


@inlined
def _next_turn(p: Position, seat: int) -> int:
    """Who answers after ``seat``, or ``NOBODY`` if the trick closes (P8, P29)."""
    if p.top_seat_acts:
        return _next_among(p.in_trick, seat) if p.in_trick else NOBODY
    following = _next_among(p.in_trick | (1 << p.top_seat), seat)
    return NOBODY if following == p.top_seat else following


# A trick


@inlined
def plays(p: Position, tables: Tables) -> int:
    if p.to_give:
        return 0
    return (sets_in(p.hands[p.seat]) | 1 << PASS) & legal_on(tables, p.pile, p.bound)


@inlined
def _play(p: Position, tables: Tables, move: int) -> None:
    """``p.seat`` plays or passes. A play that ends the round stays on the table."""
    edge, p.bound = 0, False
    if move == PASS:
        p.in_trick ^= 1 << p.seat
    else:
        edge = edge_of(tables, p.pile, move)
        _put_down(p, move, edge)
    if is_over(p):
        return
    if edge & CLOSES or (p.quick and not actors(p)):
        _close_trick(p)
    elif not p.quick:
        _move_turn_on(p, move, edge)


@inlined
def _put_down(p: Position, move: int, edge: int) -> None:
    """The seat plays its lowest suits of the rank, and goes out if they were its last cards."""
    seat = p.top_seat = p.seat
    cards = weakest_cards(p.hands[seat] & cards_of_rank(move >> 2), (move & 3) + 1)
    p.hands[seat] ^= cards
    p.played[seat] |= cards
    p.gone |= cards
    p.pile = pile_after(edge)
    if not p.hands[seat]:
        fouls = edge & FOULS != 0
        p.places[seat] = (p.players - p.penalised) if fouls else _best_free_place(p)
        p.penalised += fouls
        p.holding ^= 1 << seat
    p.in_trick = p.in_trick & p.holding if p.pass_is_final else p.holding


@inlined
def _move_turn_on(p: Position, move: int, edge: int) -> None:
    """Pass over the seats that are skipped, and then one that is bound and cannot match (P30)."""
    seat = _next_turn(p, p.seat)
    while edge >= SKIP and seat != NOBODY:
        seat, edge = _next_turn(p, seat), edge - SKIP
    if edge & BINDS and seat != NOBODY:
        p.bound = count_bits(p.hands[seat] & cards_of_rank(move >> 2)) > move & 3
        if not p.bound:
            seat = _next_turn(p, seat)
    if seat == NOBODY:
        _close_trick(p)
    else:
        p.seat = seat


@inlined
def _close_trick(p: Position) -> None:
    """The seat that made the top play opens, or else the next that has cards (P9)."""
    has_cards = (p.holding >> p.top_seat) & 1
    p.seat = p.top_seat if has_cards else _next_among(p.holding, p.top_seat)
    p.pile &= 1
    p.in_trick = p.holding


# The end of a round


@inlined
def is_over(p: Position) -> bool:
    """Whether only one seat holds cards (P14)."""
    return count_bits(p.holding) == 1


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
    p.gone = p.pile = p.penalised = p.to_give = 0
    p.bound = False
    if not p.previous_places[0]:
        p.seat = _holder_of(p, p.opening_card)
        return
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


@inlined
def may_call(p: Position, move: int) -> bool:
    """Whether the move is a gift of the size now due, and the seat has the cards for it."""
    if not _FIRST_GIFTS[p.to_give - 1] <= move < _FIRST_GIFTS[p.to_give]:
        return False
    return not _NEEDS[move - GIVE_ONE] & ~sets_in(p.hands[p.seat])


@inlined
def mark_calls(p: Position, mask: Row) -> None:
    sets = sets_in(p.hands[p.seat])
    for move in range(_FIRST_GIFTS[p.to_give - 1], _FIRST_GIFTS[p.to_give]):
        mask[move] = not _NEEDS[move - GIVE_ONE] & ~sets


@inlined
def any_call(p: Position) -> int:
    start, stop = _FIRST_GIFTS[p.to_give - 1], _FIRST_GIFTS[p.to_give]
    while True:
        move: int = start + below(p, stop - start)
        if may_call(p, move):
            return move


@inlined
def _cards_of_gift(p: Position, move: int) -> int:
    """The cards that a legal gift's id stands for: the lowest suits that ``p.seat`` holds."""
    held = rest = p.hands[p.seat]
    needs = _NEEDS[move - GIVE_ONE]
    while needs:
        rest ^= weakest_cards(rest & cards_of_rank(lowest_bit(needs) >> 2), 1)
        needs &= needs - 1
    return held ^ rest


@inlined
def id_of_gift(p: Position, cards: int) -> int:
    """The id of a gift of the size now due."""
    move: int = _FIRST_GIFTS[p.to_give - 1]
    while _NEEDS[move - GIVE_ONE] != sets_in(cards):
        move += 1
    return move
