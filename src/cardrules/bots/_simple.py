"""What a bot is, and the two that need no search."""

import random
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from cardrules._core.features import game_file
from cardrules._core.protocols import GameView
from cardrules._core.refusals import wrong_type
from cardrules._games import OUR_GAMES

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
    if not hasattr(rng, "choice"):
        raise wrong_type(rng, "a random.Random")
    return rng.choice(moves_of(view))


def file_for(game: Any) -> Any:
    """The module that holds what the bots know of one of our games, or ``None`` for another."""
    return game_file("cardrules.bots", game) if game in OUR_GAMES else None


def heuristic_bot(view: GameView[M], rng: random.Random) -> M:
    """A club player's rules of thumb, for this library's games. It counts cards and uses no luck.

    It learns what a move does from the rules in force, so it plays under yours too.
    """
    moves_of(view)
    if (known := file_for(view.game)) is None:
        ours = " and ".join(game.name.title() for game in OUR_GAMES)
        raise TypeError(
            f"heuristic_bot knows {ours}, not {view.game.name}. "
            "random_bot and SearchBot play other games."
        )
    move: M = known.choose(view)
    return move
