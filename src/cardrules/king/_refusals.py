"""The one validator, behind both ``apply`` and ``why_illegal``."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from cardrules._core.errors import IllegalAction
from cardrules._core.refusals import refusal, wrong_type
from cardrules.king import _rules as rules
from cardrules.king._actions import (
    Abandon,
    Accept,
    Action,
    Bid,
    Counter,
    Declare,
    Pass,
    Play,
    Refuse,
    Timeout,
)
from cardrules.king._codes import SENTENCES, Refusal
from cardrules.king._offer import Direction, Sale
from cardrules.king._state import Auction, Phase, State
from cardrules.king._tables import Turn

if TYPE_CHECKING:
    from cardrules.king._view import View

_refuse = functools.partial(refusal, SENTENCES)
_PHASES: dict[type, tuple[Phase, ...]] = {
    Play: (Phase.PLAY,),
    Bid: (Phase.AUCTION,),
    Pass: (Phase.AUCTION,),
    Accept: (Phase.OFFER, Phase.COUNTER),
    Refuse: (Phase.OFFER, Phase.COUNTER),
    Counter: (Phase.OFFER,),
    Declare: (Phase.DECLARE,),
}


def check_state(state: State, action: Action) -> IllegalAction | None:
    if type(state) is not State:
        raise wrong_type(state, "a king.State")
    if (refused := check(state, state._deal.auction, action)) or type(action) is not Play:
        return refused
    assert state._turn is not None
    return check_card(action, state._deal.dealt[action.seat] & state._live, state._turn)


def check(state: State | View, auction: Auction, action: Action) -> IllegalAction | None:
    """All that can be judged without a hand. A play that passes must pass :func:`check_card`."""
    if not isinstance(action, Timeout | Abandon) and type(action) not in _PHASES:
        raise wrong_type(action, "a King action")
    if state.is_over:
        return _refuse(Refusal.GAME_OVER)
    if isinstance(action, Timeout | Abandon):
        return None
    for seat in (action.seat, action.lead) if type(action) is Declare else (action.seat,):
        if not 0 <= seat < rules.SEATS:
            return _refuse(Refusal.NO_SUCH_SEAT, seat=seat, last_seat=rules.SEATS - 1)
    if state.phase not in _PHASES[type(action)]:
        return _refuse(Refusal.WRONG_PHASE, case=state.phase.value, to_act=state.to_act)
    if action.seat not in state.to_act:
        return _refuse(Refusal.NOT_YOUR_TURN, to_act=state.to_act)
    match action:
        case Bid() | Counter():
            return _check_offer(state, auction, action)
        case Declare():
            return check_declaration(state, action)
    return None


def check_card(play: Play, hand: int, turn: Turn) -> IllegalAction | None:
    """K20: a card is refused by the demand that drops it."""
    if not play._mask & hand:
        return _refuse(Refusal.CARD_NOT_HELD, seat=play.seat, cards=(play.card,))
    for demand, demanded in zip(turn.demands, turn.masks, strict=True):
        hand = rules.meeting(hand, demanded)
        if not play._mask & hand:
            return IllegalAction(demand.code, demand.message, demand.details)
    return None


def _down(way: Bid | Counter | Declare | Sale) -> bool:
    return way.direction is Direction.DOWN


def _check_offer(
    state: State | View, auction: Auction, offer: Bid | Counter
) -> IllegalAction | None:
    max_bid, high = state.config.max_bid, auction.high_bid
    if not rules.within_limit(offer.tricks, max_bid):
        return _refuse(Refusal.BID_TOO_HIGH, max_bid=max_bid)
    if type(offer) is Counter:
        assert high is not None
        other = rules.is_other_offer(offer.tricks, _down(offer), high.tricks, _down(high))
        return None if other else _refuse(Refusal.SAME_OFFER)
    least = auction.least_worth(state.first_seat, offer.seat)
    if offer.worth >= least:
        return None
    up, down = -(-least // rules.UP_TRICK), -(-least // rules.DOWN_TRICK)
    if rules.within_limit(up, max_bid):
        return _refuse(Refusal.BID_TOO_LOW, up=up, down=down)
    if rules.within_limit(down, max_bid):
        return _refuse(Refusal.BID_TOO_LOW, case="down", down=down)
    return _refuse(Refusal.BID_TOO_LOW, case="none")


def check_declaration(state: State | View, declare: Declare) -> IllegalAction | None:
    if state.sale and not rules.keeps_direction(_down(declare), True, _down(state.sale)):
        return _refuse(Refusal.WRONG_DIRECTION, direction=state.sale.direction)
    if not rules.trumps_suffice(_down(declare), bool(declare.trump), state.config.allow_no_trump):
        return _refuse(Refusal.TRUMP_REQUIRED)
    return None
