"""From one state to the next."""

from cardrules.president._actions import Action, End, Give, Pass, Play
from cardrules.president._clock import move_on_timeout
from cardrules.president._events import CloseReason, Event, Events, TimedOut
from cardrules.president._refusals import check
from cardrules.president._round import end_match, give
from cardrules.president._state import State, draft_of
from cardrules.president._trick import close, pass_turn, play


def apply(state: State, action: Action) -> State:
    """The state after ``action`` and every step that needs no decision.

    Raises :class:`~cardrules.IllegalAction` if the rules refuse it.
    """
    return _advance(state, action, None)


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """As :func:`apply`, with all that happened, in order."""
    events: list[Event] = []
    return _advance(state, action, events), tuple(events)


def _advance(state: State, action: Action, events: Events) -> State:
    if (refusal := check(state, action)) is not None:
        raise refusal
    draft = draft_of(state)
    if type(action) is Play:
        draft = play(draft, action, events)
    elif type(action) is Pass:
        pass_turn(draft, action, events)
    elif type(action) is Give:
        give(draft, action, events)
    elif type(action) is End:
        draft._trail = (draft._trail, action)
        end_match(draft, events)
    else:
        move = move_on_timeout(state)
        if events is not None:
            events.append(TimedOut(None if move is None else move.seat))
        if move is not None:
            return _advance(state, move, events)
        assert state.top is not None
        close(draft, state.top, CloseReason.TIMEOUT, events)
    draft.__class__ = State  # As frozen() does, less the call.
    return draft  # type: ignore[return-value]
