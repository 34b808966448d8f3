"""What a bot is, and the two that need no search. ``cardrules.bots`` has their public names."""

import random
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, TypeVar

from cardrules._core.protocols import GameView, part_of
from cardrules._core.refusals import wrong_type

M = TypeVar("M")


Bot: TypeAlias = Callable[[Any, random.Random], Any]
"""``bot(view, rng)`` returns one of ``view.legal_actions``, and draws any luck from ``rng``.

A seat that is not in ``to_act``, and yet has a move such as a jump, may return ``None`` to wait.
"""


class Heuristic(Protocol):
    """A game's part ``heuristic``: its rules of thumb.

    ``choose`` is all that it needs. ``SearchBot`` also uses any of these members that it has:

    - ``worth(world, end, seat)`` is what a seat plays for in the deal from ``world`` to ``end``.
    - ``par(view, move)`` is what a move costs in later deals, which is taken off its value.
    - ``stake(view)`` is what winning the match adds to a seat's score in the deal. Where it is not
      0, a search plays for those two, and not for ``worth``.
    - ``shortlist(view, moves, simulations)`` keeps the moves that are worth trying on that budget.
    - ``play_out(world, seat, move, rng)`` makes a move and then the heuristic's, as far as the
      seat's ``worth`` needs, more quickly than views allow.
    - ``quick_sampler()`` gives a function like the game's ``sample``, for one search.
    """

    def choose(self, view: Any, /) -> Any:
        """One of ``view.legal_actions``, of which there is at least one, or ``None`` to wait."""


def heuristic_of(game: object) -> Heuristic | None:
    """The game's heuristic, if it has one."""
    heuristic: Heuristic | None = part_of(game, "heuristic")
    return heuristic


def stake_in(view: Any) -> float:
    """What winning the match is worth to a search, or 0 if it plays for this deal alone."""
    stake = getattr(heuristic_of(view.game), "stake", None)
    return stake(view) if stake and view.deal_number else 0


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


def heuristic_bot(view: GameView[M], rng: random.Random) -> M:
    """A good player that does not search, in any game that has the part ``heuristic``.

    In this library's games it plays by a small network that was trained by self-play, and uses no
    luck. It learns what a move does from the rules in force, so it plays under yours too. Out of
    turn, it returns ``None`` where it would rather not jump.
    """
    moves_of(view)
    if (heuristic := heuristic_of(view.game)) is None:
        raise TypeError(
            f"heuristic_bot needs a game with the part heuristic, and {view.game.name} has none. "
            "random_bot and SearchBot play other games."
        )
    move: M = heuristic.choose(view)
    return move


def is_policy(rollout: object) -> bool:
    """Whether a rollout is a function that Numba has made. Asking in this way needs no import."""
    return hasattr(rollout, "py_func")


def sampler_for(game: Any) -> Any:
    """The game's ``sample``, or its heuristic's quicker one, which serves a single search."""
    quick_sampler = getattr(heuristic_of(game), "quick_sampler", None)
    return quick_sampler() if quick_sampler else game.sample
