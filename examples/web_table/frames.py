"""A frame: a seat's view with the words that go with it, which is all that the board draws.

Every card in a frame comes from the seat's update. This file and those that it imports
need only cardrules, so they also run in a browser.
"""

import functools
import json
from collections.abc import Sequence

from cardrules import Suit, Table, Update, display, pictures, to_json

from .words import Words

SHEET_ROWS = 50


def position(
    table: Table, update: Update, names: Sequence[str], language: str
) -> dict[str, object]:
    """The frame for one of the table's updates. The table adds only the score sheet."""
    view, words = update.view, Words(language, names)
    scene = display.scene(view, names=names, language=words.language)
    rows = display.rows(table.state, names=names, language=words.language)
    return {
        "view": json.loads(to_json(view)),
        "names": list(names),
        "ticket": update.ticket,
        "actions": len(table.record.entries),
        "events": [
            {"event": json.loads(to_json(event)), "text": words.language.event(event, names)}
            for event in update.events
        ],
        "sheet": [_row(row, words) for row in rows if row.scores][-SHEET_ROWS:],
        "left": [
            {"name": row.name, "counts": row.titles} for row in rows if row.deal_number is None
        ],
        "deal": scene.title,
        "contract": _with_trump(scene.caption, scene.trump, words),
        "alarm": scene.is_alarming,
        "seats": [{"standing": seat.standing, "said": seat.said} for seat in scene.seats],
        "hand": [str(card) for card in scene.hand],
        "playable": None if scene.playable is None else sorted(map(str, scene.playable)),
        "marks": list(scene.marks.values()),
        "note": scene.reminder,
        "prompt": scene.prompt,
        "moves": [_choice(move, label) for move, label in scene.choices],
    }


def _with_trump(name: str, trump: Suit | None, words: Words) -> str:
    return f"{name}, {trump.symbol}\ufe0e {words.language.suit(trump)}" if trump else name


def _row(row: display.Row, words: Words) -> dict[str, object]:
    roles = {
        row.chooser: words("label.chooser"),
        row.owner: words("label.owner"),
        row.buyer: words("label.buyer"),
    }
    return {
        "deal_number": row.deal_number,
        "name": _with_trump(row.name, row.trump, words),
        "scores": row.scores,
        "roles": {seat: role for seat, role in roles.items() if seat is not None},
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
