"""The order of steps within a trick. What a play does is looked up in the rules' table."""

import functools
from collections.abc import Iterator

from cardrules.president._actions import Pass, Play
from cardrules.president._events import (
    Bound,
    CloseReason,
    Event,
    Events,
    Passed,
    PassedOver,
    Played,
    Revolution,
    Skipped,
    TrickClosed,
    WentOut,
)
from cardrules.president._hooks import Effects
from cardrules.president._masks import cards_of_rank
from cardrules.president._result import title_of
from cardrules.president._round import await_opening, finish_round
from cardrules.president._seats import next_opener, place_taken, round_is_over
from cardrules.president._state import Draft, State

_UNBEATEN = CloseReason.UNBEATEN

# A state keeps these events. There are few of them, so each is built once and shared.
_bound = functools.cache(Bound)
_skipped = functools.cache(Skipped)
_trick_closed = functools.lru_cache(maxsize=4096)(TrickClosed)


@functools.cache
def _went_out(players: int, seat: int, place: int, penalised: bool) -> WentOut:
    return WentOut(seat, place, title_of(players, place), penalised)


def play(state: State, move: Play, events: Events) -> Draft:
    """Most fields change with a play, so this fills a new draft and copies only the rest."""
    seat, deal, edge = move.seat, state._deal, state._node.edges[move._shape]
    assert edge is not None
    draft = Draft()
    draft._match = state._match
    draft.is_over = False
    draft._deal = deal
    draft._node = edge.node
    draft.top = move
    draft._closed = state._closed
    draft._open = state._open + (move,)  # noqa: RUF005  # Unpacking is slower.
    draft._live = live = state._live ^ move._mask
    draft._holding = state._holding
    draft._in_trick = state._in_trick if deal.table.config.pass_is_final else state._holding
    draft._out = state._out
    if events is not None:
        events += _played(move, state.revolution, edge.effects)

    if not deal.held[seat] & live:
        go_out(draft, seat, edge.effects.fouls, events)
        if round_is_over(draft._holding):
            return finish_round(draft, events)
    turns = deal.table.turns[seat]
    draft.to_act = turns[seat][draft._in_trick]
    if not (edge.is_quiet and draft.to_act):
        _follow_up(draft, move, edge.effects, events)
    return draft


def pass_turn(state: State, move: Pass, events: Events) -> Draft:
    top, node = state.top, state._node
    assert top is not None
    draft = Draft()
    draft._match = state._match
    draft.is_over = False
    draft._deal = deal = state._deal
    draft._node = node.twin() if node.bound else node
    draft.top = top
    draft._closed = state._closed
    draft._open = state._open + (move,)  # noqa: RUF005
    draft._live = state._live
    draft._holding = state._holding
    draft._in_trick = in_trick = state._in_trick ^ 1 << move.seat
    draft._out = state._out
    if events is not None:
        events.append(Passed(move.seat))
    turns = deal.table.turns[top.seat]
    draft.to_act = turns[move.seat][in_trick]
    if not draft.to_act:
        close(draft, _UNBEATEN, None, events)
    return draft


def _played(move: Play, is_reversed: bool, effects: Effects) -> Iterator[Event]:
    yield Played(move.seat, move.cards, move.stand_ins)
    for for_trick, turns in ((False, effects.turns_round), (True, effects.turns_trick)):
        if turns:
            is_reversed = not is_reversed
            yield Revolution(move.seat, is_reversed, for_trick)


def go_out(draft: Draft, seat: int, fouls: bool, events: Events) -> None:
    players = len(draft._deal.held)
    so_far = sum([out.penalised for out in draft._out])
    event = _went_out(players, seat, place_taken(players, len(draft._out), so_far, fouls), fouls)
    draft._holding ^= 1 << seat
    draft._in_trick &= draft._holding
    draft._out += (event,)
    if events is not None:
        events.append(event)


def _follow_up(draft: Draft, top: Play, effects: Effects, events: Events) -> None:
    """P30: a close, or else the skips and then the bind."""
    if effects.closes:
        return close(draft, effects.closes, effects.closed_by, events)
    for rule in effects.skips:
        if draft.to_act:
            _lose_turn(draft, top, PassedOver(draft.to_act[0], rule), events)
    if effects.binds and draft.to_act:
        _bind(draft, top, events)
    if not draft.to_act:
        close(draft, _UNBEATEN, None, events)
    return None


def _bind(draft: Draft, top: Play, events: Events) -> None:
    """P11: the seat is bound if it can repeat the play with no wild joker, or else skipped."""
    seat, shape = draft.to_act[0], draft._node.pile.top
    assert shape is not None
    of_the_rank = draft._deal.held[seat] & draft._live & cards_of_rank(shape.strength)
    if of_the_rank.bit_count() >= shape.count:
        draft._node = draft._node.twin()
        _note(draft, _bound(seat, shape.rank, shape.count), events)
    else:
        _lose_turn(draft, top, _skipped(seat, shape.rank, shape.count), events)


def _lose_turn(draft: Draft, top: Play, event: Skipped | PassedOver, events: Events) -> None:
    _note(draft, event, events)
    turns = draft._deal.table.turns[top.seat]
    draft.to_act = turns[event.seat][draft._in_trick]


def _note(draft: Draft, event: Bound | Skipped | PassedOver, events: Events) -> None:
    draft._open += (event,)
    if events is not None:
        events.append(event)


def close(draft: Draft, reason: CloseReason, rule: str | None, events: Events) -> None:
    """P9."""
    assert draft.top is not None
    opener = next_opener(draft._holding, draft.top.seat)
    event = _trick_closed(draft.top.seat, reason, opener, rule)
    draft._closed += draft._open + (event,)  # noqa: RUF005
    draft._open = ()
    draft.top = None
    draft._node = draft._deal.table.openings[draft._node.pile.revolution]
    await_opening(draft, opener)
    if events is not None:
        events.append(event)
