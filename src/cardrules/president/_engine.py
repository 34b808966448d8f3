"""From one state to the next."""

from collections.abc import Callable
from typing import Any

from cardrules._core.errors import IllegalAction
from cardrules._core.refusals import wrong_type
from cardrules.president._actions import Abandon, Action, End, Give, Pass, Play, Timeout
from cardrules.president._clock import move_on_timeout
from cardrules.president._events import Abandoned, CloseReason, Event, Events, TimedOut
from cardrules.president._round import end, give
from cardrules.president._state import Draft, State, draft_of, frozen
from cardrules.president._trick import close, pass_turn, play
from cardrules.president._validator import check


def apply(state: State, action: Action) -> State:
    """The state after ``action`` and every step that needs no decision.

    Raises :class:`~cardrules.IllegalAction` if the rules refuse it.
    """
    if type(state) is not State:
        raise wrong_type(state, "a president.State")
    if type(action) is Pass and state.top is not None and action.seat in state.to_act:
        draft = pass_turn(state, action, None)  # The commonest move, which check would accept.
    elif refusal := check(
        state, action, state._node, state._deal.held, state._live, state._deal.to_give
    ):
        raise refusal
    elif type(action) is Play:  # Python calls a function faster where it is always the same one.
        draft = play(state, action, None)
    else:
        draft = _STEPS[type(action)](state, action, None)
    draft.__class__ = State
    return draft  # type: ignore[return-value]


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """As :func:`apply`, with all that happened, in order."""
    if refusal := why_not(state, action):
        raise refusal
    events: list[Event] = []
    return frozen(_STEPS[type(action)](state, action, events)), tuple(events)


def why_not(state: State, action: Action) -> IllegalAction | None:
    if type(state) is not State:
        raise wrong_type(state, "a president.State")
    return check(state, action, state._node, state._deal.held, state._live, state._deal.to_give)


def _time_out(state: State, action: Timeout, events: Events) -> Draft:
    move = move_on_timeout(state)
    if events is not None:
        events.append(TimedOut(None if move is None else move.seat))
    if move is not None:
        return _STEPS[type(move)](state, move, events)
    draft = draft_of(state)
    close(draft, CloseReason.TIMEOUT, None, events)
    return draft


def _abandon(state: State, action: Abandon, events: Events) -> Draft:
    if events is not None:
        events.append(Abandoned())
    return end(state, End(), events)


_STEPS: dict[type, Callable[[State, Any, Events], Draft]] = {
    Play: play,
    Pass: pass_turn,
    Give: give,
    Timeout: _time_out,
    End: end,
    Abandon: _abandon,
}
"""What each kind of action does, once it is known to be legal."""
