"""The functions that take a state of any game.

Each finds the game in ``state.game``. Those in the loop of a match ask what they were given only
once that has failed, so that a right call pays for no check.
"""

import random
from collections.abc import Hashable
from typing import Any

from cardrules._core.errors import IllegalAction
from cardrules._core.protocols import (
    ActionT,
    AnyGame,
    EventT,
    Game,
    MoveT,
    OfGame,
    Samplable,
    Solvable,
    StateT,
    ViewT,
)
from cardrules._core.refusals import wrong_type

_A_STATE = "a state, such as new_game returns"


def apply(state: OfGame[Game[Any, StateT, Any, ActionT, Any, Any]], action: ActionT) -> StateT:
    """The state after ``action`` and every step that needs no decision.

    Raises :class:`IllegalAction` if the rules refuse it. ``state`` never changes.
    """
    try:
        return state.game.apply(state, action)  # type: ignore[arg-type]
    except AttributeError:
        _require_game(state, _A_STATE)
        raise


def step(
    state: OfGame[Game[Any, StateT, Any, ActionT, Any, EventT]], action: ActionT
) -> tuple[StateT, tuple[EventT, ...]]:
    """As :func:`apply`, with all that happened. Send a seat only ``event.for_seat(seat)``."""
    try:
        return state.game.step(state, action)  # type: ignore[arg-type]
    except AttributeError:
        _require_game(state, _A_STATE)
        raise


def legal_actions(
    state: OfGame[Game[Any, Any, Any, Any, MoveT, Any]],
    seat: int | None = None,
    *,
    distinct: bool = False,
) -> tuple[MoveT, ...]:
    """The moves that :func:`apply` accepts from ``seat``, or from any seat, in a fixed order.

    ``distinct`` keeps one of each group that differs only in suits that do not matter.
    """
    try:
        return state.game.legal_actions(state, seat, distinct=distinct)
    except AttributeError:
        _require_game(state, _A_STATE)
        raise


def why_illegal(
    state_or_view: OfGame[Game[Any, Any, Any, ActionT, Any, Any]], action: ActionT
) -> IllegalAction | None:
    """What :func:`apply` would raise, or ``None``. A view can judge its own seat's actions."""
    _require_game(state_or_view, "a state or a view")
    return state_or_view.game.why_illegal(state_or_view, action)


def view(state: OfGame[Game[Any, Any, ViewT, Any, Any, Any]], seat: int | None) -> ViewT:
    """All that ``seat`` may know. ``None`` is a spectator."""
    try:
        return state.game.view(state, seat)
    except AttributeError:
        _require_game(state, _A_STATE)
        raise


def sample(view: OfGame[Game[Any, StateT, Any, Any, Any, Any]], rng: random.Random) -> StateT:
    """A whole state, drawn from the view alone, that agrees with all that its seat has seen."""
    _require_game(view, "a view")
    game = view.game
    if not hasattr(game, "sample"):
        raise TypeError(f"{game.name} is not {Samplable.__name__}: it has no sample function.")
    state: StateT = game.sample(view, rng)
    return state


def transposition_key(state: OfGame[AnyGame]) -> Hashable:
    """Equal for states whose deals have the same future, however they were reached."""
    _require_game(state, _A_STATE)
    game = state.game
    if not hasattr(game, "transposition_key"):
        raise TypeError(
            f"{game.name} is not {Solvable.__name__}: it has no transposition_key function."
        )
    key: Hashable = game.transposition_key(state)
    return key


def _require_game(value: object, wanted: str) -> None:
    if not hasattr(value, "game"):
        raise wrong_type(value, wanted) from None
