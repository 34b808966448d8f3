"""How our games deal a shuffled deck: round the table, from a seat that moves on each deal."""

from collections.abc import Sequence
from typing import Any

import attrs

from cardrules._core.cards import Card


def dealt_places(state: Any, seat: int) -> slice:
    """Which of the deck's places go to the seat."""
    players = len(state.scores)
    return slice((seat - state.deal_number) % players, None, players)


def redeal(state: Any, deck: Sequence[Card]) -> Any:
    hands = tuple(tuple(deck[dealt_places(state, seat)]) for seat in range(len(state.scores)))
    return state.game.restore(attrs.evolve(state.game.snapshot(state), dealt=hands))
