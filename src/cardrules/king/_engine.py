"""From one state to the next."""

from cardrules.king._actions import Abandon, Action, Play, Timeout
from cardrules.king._auction import speak
from cardrules.king._clock import move_on_timeout
from cardrules.king._events import Abandoned, Event, Events, TimedOut
from cardrules.king._hand import end_match, frozen
from cardrules.king._refusals import check_state
from cardrules.king._state import State, draft_of
from cardrules.king._trick import play


def apply(state: State, action: Action) -> State:
    """The state after ``action`` and every step that needs no decision.

    Raises :class:`~cardrules.IllegalAction` if the rules refuse it.
    """
    if (
        type(action) is Play
        and type(state) is State
        and action._mask & state._playable
        and action.seat == state.to_act[0]
    ):  # The validator would find the same: _playable holds just the cards that it accepts.
        return play(state, action, None)
    return _advance(state, action, None)


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """As :func:`apply`, with all that happened, in order."""
    events: list[Event] = []
    return _advance(state, action, events), tuple(events)


def _advance(state: State, action: Action, events: Events) -> State:
    if (refusal := check_state(state, action)) is not None:
        raise refusal
    if type(action) is Play:
        return play(state, action, events)
    if type(action) is Abandon:
        if events is not None:
            events.append(Abandoned())
        return frozen(end_match(draft_of(state), events))
    if type(action) is not Timeout:
        return frozen(speak(draft_of(state), action, events))
    if events is not None:
        events.append(TimedOut(state.to_act[0]))
    return _advance(state, move_on_timeout(state), events)
