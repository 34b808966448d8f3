"""What a bot is, and the two that need no search."""

import random
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, overload

from cardrules import king, president
from cardrules._core.protocols import GameView
from cardrules._core.refusals import wrong_type
from cardrules.bots import _king, _president

M = TypeVar("M")

Bot: TypeAlias = Callable[[Any, random.Random], Any]
"""``bot(view, rng)`` returns one of ``view.legal_actions``, and draws any luck from ``rng``."""


def moves_of(view: GameView[M]) -> tuple[M, ...]:
    """The moves to choose from, or an error that says why there are none."""
    if not hasattr(view, "legal_actions"):
        raise wrong_type(view, "a view, such as cardrules.view(state, seat) gives")
    if not view.legal_actions:
        who = "A spectator" if view.seat is None else f"Seat {view.seat}"
        raise ValueError(f"{who} has no move here. Give a bot the view of a seat in state.to_act.")
    return view.legal_actions


def random_bot(view: GameView[M], rng: random.Random) -> M:
    """Any of ``view.legal_actions``, each as likely as the next, in any game."""
    return rng.choice(moves_of(view))


@overload
def heuristic_bot(view: king.View, rng: random.Random) -> king.Move: ...
@overload
def heuristic_bot(view: president.View, rng: random.Random) -> president.Move: ...
def heuristic_bot(view: king.View | president.View, rng: random.Random) -> object:
    """A club player's rules of thumb, for President and King. It counts cards and uses no luck."""
    moves_of(view)
    if isinstance(view, king.View):
        return _king.choose(view)
    if isinstance(view, president.View):
        return _president.choose(view)
    raise TypeError(
        f"heuristic_bot knows President and King, not {view.game.name}. "
        "random_bot and SearchBot play other games."
    )
