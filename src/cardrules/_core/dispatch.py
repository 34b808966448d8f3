"""The functions that take a state of any game."""

import random
from typing import Any, TypeVar

from cardrules._core.errors import IllegalAction
from cardrules._core.protocols import Game, OfGame, Samplable

S = TypeVar("S")
V = TypeVar("V")
A = TypeVar("A")
M = TypeVar("M")
E = TypeVar("E")


def apply(state: OfGame[Game[Any, S, Any, A, Any, Any]], action: A) -> S:
    """The state after ``action`` and every step that needs no decision.

    Raises :class:`IllegalAction` if the rules refuse it. ``state`` never changes.
    """
    return state.game.apply(state, action)  # type: ignore[arg-type]


def step(state: OfGame[Game[Any, S, Any, A, Any, E]], action: A) -> tuple[S, tuple[E, ...]]:
    """As :func:`apply`, with all that happened. Send a seat only ``event.for_seat(seat)``."""
    return state.game.step(state, action)  # type: ignore[arg-type]


def legal_actions(
    state: OfGame[Game[Any, Any, Any, Any, M, Any]],
    seat: int | None = None,
    *,
    distinct: bool = False,
) -> tuple[M, ...]:
    """The moves that :func:`apply` accepts from ``seat``, or from any seat, in a fixed order.

    ``distinct`` keeps one of each group that differs only in suits that do not matter.
    """
    return state.game.legal_actions(state, seat, distinct=distinct)


def why_illegal(
    state_or_view: OfGame[Game[Any, Any, Any, A, Any, Any]], action: A
) -> IllegalAction | None:
    """What :func:`apply` would raise, or ``None``. A view can judge its own seat's actions."""
    return state_or_view.game.why_illegal(state_or_view, action)


def view(state: OfGame[Game[Any, Any, V, Any, Any, Any]], seat: int | None) -> V:
    """All that ``seat`` may know. ``None`` is a spectator."""
    return state.game.view(state, seat)


def sample(view: OfGame[Game[Any, S, Any, Any, Any, Any]], rng: random.Random) -> S:
    """A whole state, drawn from the view alone, that agrees with all that its seat has seen."""
    game = view.game
    if not hasattr(game, "sample"):
        raise TypeError(f"{game.name} is not {Samplable.__name__}: it has no sample function.")
    state: S = game.sample(view, rng)
    return state
