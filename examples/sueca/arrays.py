"""The ``Encodable`` protocol: an id for each move, and a view as numbers."""

from collections.abc import Mapping
from typing import Any

from . import rules
from .model import Config, Play, View

PLACES = {card: place for place, card in enumerate(rules.CARDS)}


class Encoder:
    """A play's id is its card's place among the 40. Seats count clockwise from the viewer."""

    action_count = 40
    parts: Mapping[str, int] = {
        "hand": 40,
        "trump_card": 40,
        "dealer": 4,
        "trick": 40,
        "played": 4 * 40,
        "points": 2,
        "scores": 2,
    }

    def action_id(self, move: Play) -> int | None:
        return PLACES.get(move.card)

    def action_from_id(self, view: View, seat: int, number: int) -> Play:
        return Play(seat, rules.CARDS[number])

    def observe(self, view: View, parts: Mapping[str, Any]) -> None:
        me = view.seat or 0
        sides = (me % 2, 1 - me % 2)
        parts["hand"][[PLACES[card] for card in view.hand]] = 1
        parts["trump_card"][PLACES[view.trump_card]] = 1
        parts["dealer"][(view.dealer - me) % 4] = 1
        parts["trick"][[PLACES[card] for card in view.trick]] = 1
        for play in view.plays:
            parts["played"][40 * ((play.seat - me) % 4) + PLACES[play.card]] = 1
        parts["points"][:] = [view.points[side] / 120 for side in sides]
        parts["scores"][:] = [min(view.scores[side] / view.config.games, 1) for side in sides]


def encoder(config: Config) -> Encoder:
    """No option changes the ids or the parts, so every config has the same encoder."""
    return Encoder()
