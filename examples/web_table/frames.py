"""A frame: a seat's update with the words that go with it, which is all that the board draws.

Every card in a frame comes from the update. This file needs only cardrules, so it also runs in a
browser.
"""

import functools
import json
from collections.abc import Sequence

import attrs

from cardrules import Table, Update, display, messages, pictures, to_json

SHEET_ROWS = 50


def position(table: Table, update: Update, names: Sequence[str], code: str) -> dict[str, object]:
    """The frame for one of the table's updates, in a language. The table adds the score sheet."""
    language = messages.language(code)
    scene = display.scene(update.view, names=names, language=language)
    rows = display.rows(table.state, names=names, language=language)
    return {
        "view": json.loads(to_json(update.view)),
        "events": [
            {"event": json.loads(to_json(event)), "text": language.event(event, names)}
            for event in update.events
        ],
        "names": list(names),
        "ticket": update.ticket,
        "actions": len(table.record.entries),
        "sheet": [attrs.asdict(row) for row in rows if row.scores][-SHEET_ROWS:],
        "left": [attrs.asdict(row) for row in rows if row.deal_number is None],
        "deal": scene.title,
        "contract": {"name": scene.caption, "trump": scene.trump, "alarm": scene.is_alarming},
        "seats": [attrs.asdict(seat) for seat in scene.seats],
        "winners": scene.winners,
        "hand": [str(card) for card in scene.hand],
        "playable": None if scene.playable is None else sorted(map(str, scene.playable)),
        "marks": list(scene.marks.values()),
        "note": scene.reminder,
        "prompt": scene.prompt,
        "moves": [_choice(move, label) for move, label in scene.choices],
        "preselected": scene.preselected,
    }


def _choice(move: object, label: str) -> dict[str, object]:
    """A move for the board to offer: its text without the seat, its cards and its label."""
    cards = [str(card) for card in getattr(move, "cards", ())]
    return {"words": str(move).partition(" ")[2], "cards": cards, "label": label}


@functools.lru_cache(maxsize=256)
def card_picture(name: str) -> str:
    """The SVG for ``Qh``, ``Xr=4h`` or ``back``. Any other name raises a ``CardRulesError``."""
    card, _, stand_in = name.partition("=")
    return pictures.card(None if card == "back" else card, stand_in=stand_in or None)
