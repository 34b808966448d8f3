"""Compiled rollouts from a view, and the policies that a user compiles for them."""

import random
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeAlias, TypeVar

from cardrules._core.errors import ConfigError, needs_extra, shown
from cardrules._core.options import checked_whole
from cardrules._core.protocols import GameView
from cardrules.bots._simple import Bot, file_for, heuristic_bot, moves_of, random_bot

M = TypeVar("M")

Policy: TypeAlias = Callable[[Any], int]
"""A ``numba.njit`` function from a ``KingTurn`` or a ``PresidentTurn`` to an action id."""


def is_policy(rollout: object) -> bool:
    """Whether Numba has made it. Asking in this way needs no import."""
    return hasattr(rollout, "py_func")


def compiled_search(view: Any, who: str) -> ModuleType:
    """The module of compiled simulations, or an error that says why it cannot serve the view."""
    if file_for(view.game) is None:
        raise TypeError(
            f"{who} needs a compiled game, and {view.game.name} is not one. "
            "SearchBot with a bot as its rollout searches any game."
        )
    with needs_extra("fast"):
        from cardrules.bots import _compiled
    _compiled.tables_for(view)
    return _compiled


def mean_scores(
    view: GameView[M],
    rng: random.Random,
    *,
    simulations: int = 1000,
    rollout: Bot | Policy = heuristic_bot,
) -> dict[M, tuple[float, ...]]:
    """For each legal move, every seat's mean score in the deal. Needs the extra ``fast``.

    It guesses the hidden cards ``simulations`` times. In each guess it makes each move, and plays
    to the end of this deal, and never beyond, in compiled code. ``rollout`` plays every seat:
    :func:`heuristic_bot`, :func:`random_bot`, or a policy that you have compiled with Numba. A
    policy plays the cards, and leaves auctions and gifts to the heuristic.

    An option or a rule that the kernels cannot serve raises :class:`~cardrules.ConfigError`.
    """
    moves = moves_of(view)
    simulations = checked_whole("simulations", simulations, 1)
    if not (rollout is heuristic_bot or rollout is random_bot or is_policy(rollout)):
        raise ConfigError(
            "rollout takes heuristic_bot, random_bot or a function compiled by numba.njit, not "
            f"{getattr(rollout, '__name__', None) or shown(rollout)}. "
            "SearchBot(rollout=...).analyse takes any bot."
        )
    simulator = compiled_search(view, "mean_scores").Simulator(view, rng, rollout)
    return dict(zip(moves, simulator.means(moves, simulations), strict=True))
