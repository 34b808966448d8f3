"""The one validator, behind both ``apply`` and ``why_illegal``."""

import functools
from enum import StrEnum

from cardrules._core.errors import IllegalAction
from cardrules._core.refusals import GAME_SENTENCES, refusal, wrong_type
from cardrules.king import _rules as rules
from cardrules.king._actions import (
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
from cardrules.king._cards import suit_in
from cardrules.king._offer import Direction, Sale
from cardrules.king._state import Phase, State


class Refusal(StrEnum):
    """Why an action is refused. Where several apply, the first here is given."""

    GAME_OVER = "game_over"
    """Any action once the match is over."""
    NO_SUCH_SEAT = "no_such_seat"
    """The seat, or the seat named to lead, is not at this table."""
    WRONG_PHASE = "wrong_phase"
    """The action does not belong to this phase."""
    NOT_YOUR_TURN = "not_your_turn"
    """The seat is not in ``to_act``."""
    CARD_NOT_HELD = "card_not_held"
    """The seat lacks the card."""
    MUST_FOLLOW_SUIT = "must_follow_suit"
    """The seat holds the suit led, and plays another."""
    NO_HEART_LEAD = "no_heart_lead"
    """A heart is led in ``no_hearts`` or ``no_king`` by a seat that holds another suit."""
    MUST_PLAY_KING = "must_play_king"
    """The king of hearts is forced out, and the seat plays another card."""
    BID_TOO_HIGH = "bid_too_high"
    """A bid or a counter of more tricks than ``max_bid``."""
    BID_TOO_LOW = "bid_too_low"
    """A bid that neither beats the high bid nor has the right to equal it."""
    SAME_OFFER = "same_offer"
    """A counter with the high bid's own tricks and direction."""
    WRONG_DIRECTION = "wrong_direction"
    """A buyer declares against the accepted offer."""
    TRUMP_REQUIRED = "trump_required"
    """Up with no trumps, without ``allow_no_trump``."""


SENTENCES = {
    **GAME_SENTENCES,
    "wrong_phase.auction": "The auction is on. Seat {to_act} must bid or pass.",
    "wrong_phase.offer": "An offer stands. Seat {to_act} must accept, refuse or counter.",
    "wrong_phase.counter": "A counter stands. Seat {to_act} must accept or refuse.",
    "wrong_phase.declare": "The festa is not yet declared. Seat {to_act} must declare.",
    "wrong_phase.play": "The hand is being played. Seat {to_act} must play a card.",
    "must_follow_suit": "You must follow suit. Play one of your {suit}.",
    "no_heart_lead": "Hearts may not be led while you hold another suit. Lead one of those.",
    "must_play_king": "The king of hearts must go now. Play it.",
    "bid_too_high": "That is too many tricks. Name {max_bid} at most.",
    "bid_too_low": "That is too low. Bid at least {up} up or {down} down, or pass.",
    "bid_too_low.down": "That is too low. Bid at least {down} down, or pass.",
    "bid_too_low.none": "That is too low, and no higher bid is allowed. Pass.",
    "same_offer": "That is the high bid itself. Accept it, or counter with another offer.",
    "wrong_direction": "You bought this festa to play {direction}. Declare {direction}.",
    "trump_required": "A festa played up needs trumps. Name a suit.",
}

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


def check(state: State, action: Action) -> IllegalAction | None:
    if type(state) is not State:
        raise wrong_type(state, "a king.State")
    if type(action) is Play and action._mask & state._playable and action.seat in state.to_act:
        return None
    if type(action) is not Timeout and type(action) not in _PHASES:
        raise wrong_type(action, "a King action")
    if state.is_over:
        return _refuse(Refusal.GAME_OVER)
    if type(action) is Timeout:
        return None
    for seat in (action.seat, action.lead) if type(action) is Declare else (action.seat,):
        if not 0 <= seat < rules.SEATS:
            return _refuse(Refusal.NO_SUCH_SEAT, seat=seat, last_seat=rules.SEATS - 1)
    if state.phase not in _PHASES[type(action)]:
        return _refuse(Refusal.WRONG_PHASE, case=state.phase.value, to_act=state.to_act)
    if action.seat not in state.to_act:
        return _refuse(Refusal.NOT_YOUR_TURN, to_act=state.to_act)
    match action:
        case Play():
            return _why_unplayable(state, action)
        case Bid() | Counter():
            return _check_offer(state, action)
        case Declare():
            return _check_declaration(state, action)
    return None


def _why_unplayable(state: State, play: Play) -> IllegalAction:
    hand, led = state._deal.dealt[play.seat] & state._live, state._led
    if not play._mask & hand:
        return _refuse(Refusal.CARD_NOT_HELD, seat=play.seat, cards=(play.card,))
    if not led:
        return _refuse(Refusal.NO_HEART_LEAD)
    if hand & led and play._suit != led:
        return _refuse(Refusal.MUST_FOLLOW_SUIT, suit=suit_in(led))
    return _refuse(Refusal.MUST_PLAY_KING)


def _down(way: Bid | Counter | Declare | Sale) -> bool:
    return way.direction is Direction.DOWN


def _check_offer(state: State, offer: Bid | Counter) -> IllegalAction | None:
    max_bid, high = state.config.max_bid, state.high_bid
    if not rules.within_limit(offer.tricks, max_bid):
        return _refuse(Refusal.BID_TOO_HIGH, max_bid=max_bid)
    if type(offer) is Counter:
        assert high is not None
        other = rules.is_other_offer(offer.tricks, _down(offer), high.tricks, _down(high))
        return None if other else _refuse(Refusal.SAME_OFFER)
    least = state._deal.least_worth(offer.seat)
    if offer.worth >= least:
        return None
    up, down = -(-least // rules.UP_TRICK), -(-least // rules.DOWN_TRICK)
    if rules.within_limit(up, max_bid):
        return _refuse(Refusal.BID_TOO_LOW, up=up, down=down)
    if rules.within_limit(down, max_bid):
        return _refuse(Refusal.BID_TOO_LOW, case="down", down=down)
    return _refuse(Refusal.BID_TOO_LOW, case="none")


def _check_declaration(state: State, declare: Declare) -> IllegalAction | None:
    if state.sale and not rules.keeps_direction(_down(declare), True, _down(state.sale)):
        return _refuse(Refusal.WRONG_DIRECTION, direction=state.sale.direction)
    if not rules.trumps_suffice(_down(declare), bool(declare.trump), state.config.allow_no_trump):
        return _refuse(Refusal.TRUMP_REQUIRED)
    return None
