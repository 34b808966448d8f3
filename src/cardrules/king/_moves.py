"""listing the legal moves. Each move is built once and then shared."""

import functools

from cardrules._core.byte_tables import look_up
from cardrules._core.cards import DECK, SUITS
from cardrules._core.refusals import wrong_type
from cardrules._core.state import acting
from cardrules.king import _rules as rules
from cardrules.king._actions import Accept, Bid, Counter, Declare, Move, Pass, Play, Refuse
from cardrules.king._cards import listing
from cardrules.king._offer import Direction
from cardrules.king._refusals import check_declaration
from cardrules.king._state import Phase, State

PLAYS = tuple(tuple(Play(seat, card) for card in DECK) for seat in range(rules.SEATS))

_LISTINGS = tuple(map(listing, PLAYS))


def legal_actions(
    state: State, seat: int | None = None, *, distinct: bool = False
) -> tuple[Move, ...]:
    """The moves that :func:`apply` accepts from ``seat``, or from any seat.

    Cards come in the deck's order. Offers come up and then down, after the pass or after accept
    and refuse. ``distinct`` changes nothing, since every suit matters.
    """
    if type(state) is not State:
        raise wrong_type(state, "a king.State")
    if seat is not None and not acting(state.to_act, seat):
        return ()
    cards = state._playable
    if not cards:
        return () if state.is_over else _before_play(state)
    return look_up(_LISTINGS[state.to_act[0]], cards)


def _before_play(state: State) -> tuple[Move, ...]:
    seat, phase, max_bid = state.to_act[0], state.phase, state.config.max_bid
    if phase is Phase.AUCTION:
        return _bids(seat, max_bid, state._deal.auction.least_worth(state.first_seat, seat))
    if phase is Phase.DECLARE:
        ways = [way for way in _declarations(seat) if check_declaration(state, way[0]) is None]
        return tuple([declare for way in ways for declare in way])
    return _answers(seat, max_bid, state.high_bid if phase is Phase.OFFER else None)


@functools.cache
def _offers(kind: type[Bid | Counter], seat: int, max_bid: int) -> tuple[Bid | Counter, ...]:
    return tuple(kind(seat, tricks, way) for way in Direction for tricks in range(1, max_bid + 1))


@functools.cache
def _bids(seat: int, max_bid: int, least_worth: int) -> tuple[Move, ...]:
    return (Pass(seat), *[bid for bid in _offers(Bid, seat, max_bid) if bid.worth >= least_worth])


@functools.cache
def _answers(seat: int, max_bid: int, to_counter: Bid | None) -> tuple[Move, ...]:
    if to_counter is None:
        return (Accept(seat), Refuse(seat))
    same = Counter(seat, to_counter.tricks, to_counter.direction)
    counters = [counter for counter in _offers(Counter, seat, max_bid) if counter != same]
    return (Accept(seat), Refuse(seat), *counters)


@functools.cache
def _declarations(seat: int) -> tuple[tuple[Declare, ...], ...]:
    """Each way to play a festa, with each seat to lead."""
    ways = [*[(Direction.UP, trump) for trump in (*SUITS, None)], (Direction.DOWN, None)]
    return tuple(
        tuple(Declare(seat, direction, trump, lead) for lead in range(rules.SEATS))
        for direction, trump in ways
    )
