"""The events that come before a record's first action."""

from typing import Any

import attrs

from cardrules._core.features import game_file
from cardrules._core.snapshot import standing_before
from cardrules._games import OUR_GAMES


def first_events(state: Any) -> list[Any]:
    """The state's deal so far. A user's game gives only its ``deal_event``, if it has one."""
    game = state.game
    if game not in OUR_GAMES:
        return [game.deal_event(state)] if hasattr(game, "deal_event") else []
    saved = game.snapshot(state)
    scores, results = standing_before(saved)
    state = game.restore(attrs.evolve(saved, scores=scores, results=results, history=()))
    events = list(game_file("cardrules._hosting", game).opening_events(state))
    for action in saved.history:
        state, more = game.step(state, action)
        events += more
    return events
