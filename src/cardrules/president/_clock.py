"""P21, P22: the clocks. The engine never reads the time; a table does."""

from cardrules._core.refusals import wrong_type
from cardrules.president._actions import Action, Move, Pass, Timeout
from cardrules.president._masks import weakest_cards, weakest_single
from cardrules.president._moves import shared_give
from cardrules.president._plays import PASSES, shared_play
from cardrules.president._state import State


def timeout_action() -> Action:
    """What the host applies when the clock runs out."""
    return Timeout()


def seconds_allowed(state: State) -> float | None:
    """The length of the clock in this state, or ``None`` for no clock."""
    try:
        if state.is_over:
            return None
        is_quick = state._deal.table.is_quick
    except AttributeError:
        raise wrong_type(state, "a president.State") from None
    return state.config.quick_seconds if is_quick else state.config.turn_seconds


def restarts_clock(before: State, action: Action, after: State) -> bool:
    """Every action does, except a pass that leaves a quick trick open."""
    return not (before._deal.table.is_quick and type(action) is Pass and after.top is not None)


def move_on_timeout(state: State) -> Move | None:
    """The move that a timeout stands for, or ``None`` where it closes a quick trick."""
    seat = state.to_act[0]
    if state.to_give:
        return shared_give(seat, weakest_cards(state._deal.held[seat], state.to_give))
    if state.top is not None:
        return None if state._deal.table.is_quick else PASSES[seat]
    hand = state._deal.held[state.opener] & state._live
    return shared_play(state.opener, weakest_single(hand, state.revolution))
