"""From one state to the next. What may be played is looked up in ``_tables``."""

from cardrules._core.state import ONLY
from cardrules.king._actions import Abandon, Action, Play, Timeout
from cardrules.king._auction import speak
from cardrules.king._clock import move_on_timeout
from cardrules.king._events import Event
from cardrules.king._hand import end_match, frozen
from cardrules.king._narration import events_of
from cardrules.king._refusals import check_state
from cardrules.king._rules import SEATS
from cardrules.king._state import Draft, State, draft_of
from cardrules.king._trick import finish_trick

_NEXT_SEAT = (1, 2, 3, 0)


def apply(state: State, action: Action) -> State:
    """The state after ``action`` and every step that needs no decision.

    Raises :class:`~cardrules.IllegalAction` if the rules refuse it.
    """
    if not (
        type(action) is Play
        and type(state) is State
        and (card := action._mask) & state._playable
        and action.seat == state.to_act[0]
    ):  # The validator would find the same: _playable holds just the cards that it accepts.
        return _apply_other(state, action)

    # Most fields change with a card, so this fills a new draft and copies only the rest.
    draft = Draft()
    draft._match = state._match
    draft._deal = deal = state._deal
    draft.phase = state.phase
    draft.is_over = False
    draft._live = live = state._live ^ card
    draft.trick = trick = state.trick + (action,)  # noqa: RUF005  # Unpacking is slower.
    turn = state._turn
    assert turn is not None
    if len(trick) == SEATS:
        return finish_trick(state, draft, action if card & turn.winning else state._best)
    if card & turn.winning:
        draft._best, turn = action, turn.after[action._bit] or turn.following(action._bit)
    else:
        draft._best = state._best
    seat = _NEXT_SEAT[action.seat]
    hand = deal.dealt[seat] & live
    draft._playable = (hand & turn.only or hand) if turn.only else turn.playable(hand)
    draft._turn = turn
    draft._closed = state._closed
    draft._tally = state._tally
    draft.to_act = ONLY[seat]
    draft.__class__ = State
    return draft  # type: ignore[return-value]


def _apply_other(state: State, action: Action) -> State:
    """Any action but a legal card."""
    if (refusal := check_state(state, action)) is not None:
        raise refusal
    assert not isinstance(action, Play)
    if isinstance(action, Timeout):
        return apply(state, move_on_timeout(state))
    draft = draft_of(state)
    return frozen(end_match(draft) if isinstance(action, Abandon) else speak(draft, action))


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """As :func:`apply`, with all that happened, in order."""
    after = apply(state, action)
    return after, tuple(events_of(state, action, after))
