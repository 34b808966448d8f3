"""The one validator, behind both ``apply`` and ``why_illegal``."""

import functools
from enum import StrEnum

from cardrules._core.errors import IllegalAction
from cardrules._core.refusals import GAME_SENTENCES, refusal, wrong_type
from cardrules.president._actions import Action, End, Give, Pass, Play, Timeout
from cardrules.president._cards import cards_in
from cardrules.president._state import Phase, State


class Refusal(StrEnum):
    """Why an action is refused. Where several apply, the first here is given."""

    GAME_OVER = "game_over"
    """Any action once the match is over."""
    FIXED_LENGTH = "fixed_length"
    """``end`` in a match with a number of rounds."""
    NO_SUCH_SEAT = "no_such_seat"
    """The seat is not at this table."""
    WRONG_PHASE = "wrong_phase"
    """``give`` during play, or ``play`` or ``pass`` during the exchange."""
    NOT_YOUR_TURN = "not_your_turn"
    """The seat is not in ``to_act``."""
    MUST_OPEN = "must_open"
    """A pass with no trick open."""
    CARD_NOT_HELD = "card_not_held"
    """The seat lacks one of the cards."""
    MIXED_RANKS = "mixed_ranks"
    """A play of more than one rank."""
    WRONG_COUNT = "wrong_count"
    """Not as many cards as the top play has, or as the exchange asks."""
    MUST_MATCH = "must_match"
    """A bound seat plays another rank."""
    TOO_WEAK = "too_weak"
    """The rank does not reach the top play's."""


SENTENCES = {
    **GAME_SENTENCES,
    "fixed_length": "This match has a fixed length. Play on to the end of round {rounds}.",
    "wrong_phase.exchange": "The exchange comes first. Seat {to_act} must give cards.",
    "wrong_phase.play": "Cards are given only in the exchange. Play or pass.",
    "not_your_turn.out": "You have no cards left. Wait for the next round.",
    "not_your_turn.passed": "You have passed. Wait until you are back in a trick.",
    "not_your_turn.own_play": "The top play is yours. Wait for another seat to play.",
    "must_open": "No trick is open, so you cannot pass. Play any cards of one rank.",
    "mixed_ranks": "{cards} are not of one rank. Play cards of a single rank.",
    "wrong_count.exchange": "Give as many cards as you received: {count}, not {given}.",
    "wrong_count.play": "Play as many cards as the top play ({count}, not {given}), or pass.",
    "must_match": "The top play matched the one before it. Play another {rank}, or pass.",
    "too_weak.or_higher": "That is too weak. Play {rank} or stronger, or pass.",
    "too_weak.higher": "That is too weak. Play a rank stronger than {rank}, or pass.",
    "too_weak.or_lower": "That is too weak in a revolution. Play {rank} or lower, or pass.",
    "too_weak.lower": "That is too weak in a revolution. Play a rank lower than {rank}, or pass.",
}

_refuse = functools.partial(refusal, SENTENCES)
_EXCHANGE = Phase.EXCHANGE


def check(state: State, action: Action) -> IllegalAction | None:
    if type(state) is not State:
        raise wrong_type(state, "a president.State")
    if type(action) is not Play and type(action) is not Pass and type(action) is not Give:
        return _check_host(state, action)
    seat = action.seat
    if seat not in state.to_act or (type(action) is Give) != (state.phase is _EXCHANGE):
        return _out_of_place(state, action)
    top = state.top
    if type(action) is Pass:
        return _refuse(Refusal.MUST_OPEN) if top is None else None

    cards, hand = action._mask, state._deal.held[seat] & state._live
    if cards & hand != cards:
        return _refuse(Refusal.CARD_NOT_HELD, seat=seat, cards=cards_in(cards & ~hand))
    count = action._count
    if type(action) is Give:
        if count != state.to_give:
            return _refuse(Refusal.WRONG_COUNT, case="exchange", count=state.to_give, given=count)
        return None
    if not action._kind:
        return _refuse(Refusal.MIXED_RANKS, cards=action.cards)
    if top is None:
        return None
    if count != top._count:
        return _refuse(Refusal.WRONG_COUNT, case="play", count=top._count, given=count)
    if cards & (state._pile.bound_answers if state.bound else state._pile.answers):
        return None
    if state.bound:
        return _refuse(Refusal.MUST_MATCH, rank=top.cards[0].rank)
    case = ("or_" if state.config.allow_equal else "") + ("lower" if state.revolution else "higher")
    return _refuse(Refusal.TOO_WEAK, case=case, rank=top.cards[0].rank)


def _check_host(state: State, action: Timeout | End) -> IllegalAction | None:
    if not isinstance(action, Timeout | End):
        raise wrong_type(action, "a President action")
    if state.is_over:
        return _refuse(Refusal.GAME_OVER)
    if type(action) is End and state.config.rounds is not None:
        return _refuse(Refusal.FIXED_LENGTH, rounds=state.config.rounds)
    return None


def _out_of_place(state: State, move: Play | Pass | Give) -> IllegalAction:
    """Why this seat may not make this kind of move now."""
    seat, players = move.seat, state.config.players
    if state.is_over:
        return _refuse(Refusal.GAME_OVER)
    if not 0 <= seat < players:
        return _refuse(Refusal.NO_SUCH_SEAT, seat=seat, last_seat=players - 1)
    if (type(move) is Give) != (state.phase is _EXCHANGE):
        return _refuse(Refusal.WRONG_PHASE, case=state.phase.value, to_act=state.to_act)
    if state.phase is _EXCHANGE or not state._deal.quick:
        return _refuse(Refusal.NOT_YOUR_TURN, to_act=state.to_act)
    if seat not in state.passed and state._holding >> seat & 1:
        return _refuse(Refusal.NOT_YOUR_TURN, case="own_play", to_act=state.to_act)
    case = "passed" if seat in state.passed else "out"
    return _refuse(Refusal.NOT_YOUR_TURN, case=case, to_act=state.to_act)
