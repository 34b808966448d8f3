"""Positions as text."""

from collections.abc import Iterable
from typing import Any

from cardrules._core.cards import cards_text
from cardrules._core.features import supplied


def full_text(state: Any) -> str:
    """The position with every hand, for a person who watches or debugs."""
    game, piles = state.game, state.game.locate_cards(state)
    lines = [f"deal {state.deal_number}{supplied(__package__, game, 'stage_text', _blank)(state)}"]
    for seat, score in enumerate(state.scores):
        points = "point" if abs(score) == 1 else "points"
        lines.append(f"seat {seat}, {score} {points}: {cards_text(piles[seat])}")
    if hasattr(state, "history"):
        lines.append(f"history: {', '.join(map(str, state.history))}")
    else:
        lines += [f"{name}: {cards_text(piles[name])}" for name in piles if isinstance(name, str)]
    return "\n".join(map(str.rstrip, lines))


def _blank(state: object) -> str:
    return ""


def deal_text(view: Any, facts: Iterable[str], hand: str, steps: Iterable[str]) -> str:
    """The frame of our games' ``view_text``. The history is last, since it grows."""
    scores = f"deal {view.deal_number}, scores {' '.join(map(str, view.scores))}"
    return "\n".join([scores, *facts, f"hand: {hand}", f"history: {', '.join(steps)}"])


def rendered(state: Any, mode: str | None) -> str | None:
    """An environment's ``render``: ``"ansi"`` returns the text, and ``"human"`` prints it."""
    if mode == "human":
        print(full_text(state), end="\n\n")
    return full_text(state) if mode == "ansi" else None
