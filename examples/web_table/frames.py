"""A frame: a seat's view with the words that go with it, which is all that the board draws.

Every card in a frame comes from the seat's update. This file and those that it imports
need only cardrules, so they also run in a browser.
"""

import functools
import json
from collections.abc import Sequence

from cardrules import Table, Update, pictures, to_json

from .games import GAMES
from .words import Words

SHEET_ROWS = 50


def position(
    table: Table, update: Update, names: Sequence[str], language: str
) -> dict[str, object]:
    """The frame for one of the table's updates. The table adds only the score sheet."""
    view, words = update.view, Words(language, names)
    game = GAMES[view.game.name]
    return {
        "view": json.loads(to_json(view)),
        "names": list(names),
        "hand": [str(card) for card in pictures.as_held(view)],
        "ticket": update.ticket,
        "actions": len(table.record.entries),
        "events": [
            {"event": json.loads(to_json(event)), "text": words.language.event(event, names)}
            for event in update.events
        ],
        "sheet": [
            {"deal_number": result.deal_number, "scores": result.scores} | game.row(result, words)
            for result in table.state.results[-SHEET_ROWS:]
        ],
        **game.captions(view, words),
    }


@functools.lru_cache(maxsize=256)
def card_picture(name: str) -> str:
    """The SVG for ``Qh``, ``Xr=4h`` or ``back``. Any other name raises a ``CardRulesError``."""
    card, _, stand_in = name.partition("=")
    return pictures.card(None if card == "back" else card, stand_in=stand_in or None)
