"""The order of steps within a trick. Each function changes a draft; the rules are in ``_rules``."""

import functools

from cardrules.president import _rules as rules
from cardrules.president._actions import Pass, Play
from cardrules.president._events import (
    Bound,
    CloseReason,
    Events,
    Passed,
    Played,
    Revolution,
    Skipped,
    TrickClosed,
    WentOut,
)
from cardrules.president._result import title_of
from cardrules.president._round import await_opening, finish_round
from cardrules.president._state import Draft

_UNBEATEN = CloseReason.UNBEATEN

# A state keeps these events. There are few of them, so each is built once and shared.
_bound = functools.cache(Bound)
_skipped = functools.cache(Skipped)
_trick_closed = functools.cache(TrickClosed)


@functools.cache
def _went_out(players: int, seat: int, place: int, penalised: bool) -> WentOut:
    return WentOut(seat, place, title_of(players, place), penalised)


def play(draft: Draft, move: Play, events: Events) -> Draft:
    """Returns the draft, or a new one if the play ends the round."""
    seat = move.seat
    try:
        pile = draft._pile.known[move._kind]
    except KeyError:
        pile = draft._pile.known[move._kind] = draft._pile.covered(move._rank, move._count)
    draft._trail = (draft._trail, move)
    draft._pile = pile
    draft.top = move
    draft.bound = False
    draft._live ^= move._mask
    if draft._passed:
        draft._passed = rules.passed_after_play(draft._passed, draft._match.config.pass_is_final)
    if events is not None:
        events.append(Played(seat, move.cards))
        if pile.turned_order:
            events.append(Revolution(seat, pile.revolution))

    if not draft._deal.held[seat] & draft._live:
        _go_out(draft, move, events)
        if rules.round_is_over(draft._holding):
            return finish_round(draft, events)
    if pile.closes is not None:
        close(draft, move, pile.closes, events)
    elif _move_on(draft, move, seat, events) and pile.binds:
        _bind(draft, move, events)
    return draft


def pass_turn(draft: Draft, move: Pass, events: Events) -> None:
    assert draft.top is not None
    draft._trail = (draft._trail, move)
    draft._passed |= 1 << move.seat
    draft.bound = False
    if events is not None:
        events.append(Passed(move.seat))
    _move_on(draft, draft.top, move.seat, events)


def _go_out(draft: Draft, move: Play, events: Events) -> None:
    config = draft._match.config
    penalised = rules.is_penalised(move._rank, config.finish_on_two_penalty)
    so_far = sum([out.penalised for out in draft._out])
    place = rules.place_taken(config.players, len(draft._out), so_far, penalised)
    event = _went_out(config.players, move.seat, place, penalised)
    draft._holding ^= 1 << move.seat
    draft._out += (event,)
    if events is not None:
        events.append(event)


def _move_on(draft: Draft, top: Play, seat: int, events: Events) -> bool:
    """Find who acts after ``seat``, or close the trick. Returns whether it is still open."""
    draft.to_act = draft._deal.tables.turns[top.seat][seat][draft._holding & ~draft._passed]
    if draft.to_act:
        return True
    close(draft, top, _UNBEATEN, events)
    return False


def _bind(draft: Draft, top: Play, events: Events) -> None:
    seat = draft.to_act[0]
    draft.bound = rules.can_repeat(draft._deal.held[seat] & draft._live, top._rank, top._count)
    event = (_bound if draft.bound else _skipped)(seat, top.cards[0].rank, top._count)
    draft._trail = (draft._trail, event)
    if events is not None:
        events.append(event)
    if not draft.bound:
        _move_on(draft, top, seat, events)


def close(draft: Draft, top: Play, reason: CloseReason, events: Events) -> None:
    draft.opener = rules.next_opener(draft._holding, top.seat)
    event = _trick_closed(top.seat, reason, draft.opener)
    draft._trail = (draft._trail, event)
    draft.top = None
    draft._pile = draft._deal.tables.empty_piles[draft._pile.revolution]
    draft._passed = 0
    await_opening(draft)
    if events is not None:
        events.append(event)
