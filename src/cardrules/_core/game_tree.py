"""What the games share to describe a match as a tree, in which chance deals card by card."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from cardrules._core.cards import Card


@attrs.frozen(kw_only=True)
class Limits:
    """Bounds that hold for every match of one config. They need not be tight."""

    deals: int
    """The most deals in a match. One that would go on is stopped there."""
    moves: int
    """The most moves in a match."""
    least: int
    """The lowest total of one seat."""
    most: int
    """The highest total of one seat."""
    total: int | None = None
    """What all seats' totals add up to, or ``None`` if that varies."""
    races: bool = False
    """Whether several seats may ever be in ``to_act`` at once."""


def cards_dealt(state: Any) -> int:
    """How many cards of the deck go to the hands, in a state at the start of a deal."""
    return sum(state.hand_sizes)


def dealt_places(state: Any, seat: int) -> slice:
    """The seat's places in a shuffled deck. The first card goes one seat further on each deal."""
    players = len(state.scores)
    return slice((seat - state.deal_number) % players, cards_dealt(state), players)


def redeal(state: Any, deck: Sequence[Card]) -> Any:
    """A state at the start of a deal, dealt again as if the shuffle had given ``deck``."""
    hands = tuple(tuple(deck[dealt_places(state, seat)]) for seat in range(len(state.scores)))
    return state.game.restore(attrs.evolve(state.game.snapshot(state), dealt=hands))


def deal_text(view: Any, facts: Iterable[str], hand: str, steps: Iterable[str]) -> str:
    """The frame of our games' ``view_text``. The history is last, since it grows."""
    scores = f"deal {view.deal_number}, scores {' '.join(map(str, view.scores))}"
    return "\n".join([scores, *facts, f"hand: {hand}", f"history: {', '.join(steps)}"])
