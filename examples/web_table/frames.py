"""What a client is shown of a match. Every card in it comes from the seat's view or events."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from cardrules import Card, Suit, Table, king, president, to_json
from cardrules.messages import Language

SHEET_ROWS = 50
ALTERNATING = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


def position(
    table: Table, seat: int | None, events: Iterable[Any], names: Sequence[str], language: Language
) -> dict[str, object]:
    view = table.view(seat)
    return {
        "view": json.loads(to_json(view)),
        "hand": [str(card) for card in as_held(view)],
        "ticket": table.ticket,
        "actions": len(table.record.actions),
        "events": [
            {"event": json.loads(to_json(event)), "text": language.event(event, names)}
            for event in events
        ],
        "sheet": [
            {"deal_number": result.deal_number, "scores": result.scores}
            for result in table.state.results[-SHEET_ROWS:]
        ],
    }


def as_held(view: president.View | king.View) -> Sequence[Card]:
    if isinstance(view, president.View):
        return president.by_strength(view.hand, revolution=view.revolution)
    return sorted(view.hand, key=lambda card: (ALTERNATING.index(card.suit), card.rank))
