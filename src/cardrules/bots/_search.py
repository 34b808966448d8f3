"""The bot that searches."""

import functools
import random
import time
from collections.abc import Hashable, Sequence
from types import ModuleType
from typing import Any, TypeVar, final

import attrs

from cardrules._core.action_keys import action_key_under
from cardrules._core.autoplay import acting_seat
from cardrules._core.errors import ConfigError
from cardrules._core.numbers import checked_whole
from cardrules._core.options import SECONDS, Takes, plain_seconds
from cardrules._core.protocols import GameView, Samplable
from cardrules.bots._halving import best_move
from cardrules.bots._simple import Bot, file_for, heuristic_bot, moves_of

M = TypeVar("M")

_USUAL_COMPILED, _USUAL = 2000, 100
_PYTHON_PACE = 500
"""Roughly how many simulations Python makes in a second."""
_CAUTION = 1.0
_A_BOT = Takes("a bot, or None", lambda value: value is None or callable(value))


def _as_simulations(simulations: int | None) -> int | None:
    return None if simulations is None else checked_whole("simulations", simulations, 1)


@final
@attrs.frozen(kw_only=True)
class SearchBot:
    """Tries each move in worlds drawn by :func:`~cardrules.sample`, and plays out the deal.

    It plays any :class:`~cardrules.Samplable` game, and keeps nothing between moves. With the
    extra ``fast``, its simulations of this library's games are compiled, at the first move and
    outside the budget, and it favours the worlds that explain its rivals' moves. With no budget
    it makes 2,000 simulations a move if they are compiled, and 100 if not, as under a rule that
    the kernels cannot serve.
    """

    simulations: int | None = attrs.field(default=None, converter=_as_simulations)
    """The most deals to play out for a move, though each move that it tries gets one."""
    seconds: float | None = attrs.field(default=None, converter=plain_seconds, validator=SECONDS)
    """The time for a move. The same generator may then give another move."""
    rollout: Bot | None = attrs.field(default=None, validator=_A_BOT)
    """Plays every seat in the simulations, uncompiled. By default :func:`heuristic_bot` does so
    in the games that it knows, and random play in others."""

    def __attrs_post_init__(self) -> None:
        if self.simulations is not None and self.seconds is not None:
            raise ConfigError("Give a budget in simulations or in seconds, not both.")

    def __call__(self, view: GameView[M], rng: random.Random) -> M:
        """The move with the best mean score."""
        legal = moves_of(view)
        game: Any = view.game
        if not hasattr(game, "sample") or not hasattr(game, "action_key"):
            raise TypeError(
                f"SearchBot needs a {Samplable.__name__} game, with sample and action_key, "
                f"and {game.name} is not one."
            )
        known = file_for(game)
        compiled = _kernels() if known and self.rollout is None else None
        if compiled and not compiled.serves(view):
            compiled = None
        if compiled:
            compiled.prepare(game)
        deadline = None if self.seconds is None else time.perf_counter() + self.seconds

        rollout: Bot | None = self.rollout or (heuristic_bot if known else None)
        moves = _distinct(view, (rollout(view, rng), *legal) if rollout else legal)
        if len(moves) == 1:
            return moves[0]
        usual = _USUAL_COMPILED if compiled else _USUAL
        simulations = None if self.seconds else self.simulations or usual
        if compiled:
            trial = compiled.trial(view, moves, rng)
        else:
            if rollout is heuristic_bot and hasattr(known, "shortlist"):
                budget = simulations or _PYTHON_PACE * (self.seconds or 0)
                moves = _distinct(view, [moves[0], *known.shortlist(view, moves, budget)])
            trial = functools.partial(_trial, view, moves, rollout, rng)
        caution = _CAUTION if rollout else 0
        return moves[best_move(trial, len(moves), caution, simulations, deadline)]


@functools.cache
def _kernels() -> ModuleType | None:
    try:
        from cardrules.bots import _compiled
        from cardrules.fast import _jit
    except ImportError:  # The extra is missing, or Numba does not suit this NumPy.
        return None
    return _compiled if _jit.is_enabled() else None


def _distinct(view: Any, moves: Sequence[M]) -> list[M]:
    """The first of each kind. Under some configs suits make a difference, and under others not."""
    key_of = action_key_under(view.game, getattr(view, "config", None))
    firsts: dict[Hashable, M] = {}
    for move in moves:
        firsts.setdefault(key_of(move), move)
    return list(firsts.values())


def _trial(
    view: Any,
    moves: Sequence[Any],
    rollout: Bot | None,
    rng: random.Random,
    tried: Sequence[int],
    worlds: int,
) -> list[list[float]]:
    known, rows = file_for(view.game), []
    worth, play_out = getattr(known, "worth", _worth), functools.partial(_played_out, rollout)
    if rollout is heuristic_bot:
        play_out = getattr(known, "heuristic_rollout", play_out)
    for _ in range(worlds):
        world, luck = view.game.sample(view, rng), rng.getrandbits(64)
        ends = [play_out(world, moves[move], random.Random(luck)) for move in tried]
        rows.append([worth(world, end, view.seat) for end in ends])
    return rows


def _worth(world: Any, end: Any, seat: int) -> float:
    """Of the deal that ``end`` has just finished. Beating the mean serves partners too."""
    scores: list[int] = [now - then for now, then in zip(end.scores, world.scores, strict=True)]
    return scores[seat] - sum(scores) / len(scores)


def _played_out(rollout: Bot | None, world: Any, move: object, rng: random.Random) -> Any:
    """The state as the deal ends."""
    game = world.game
    state = game.apply(world, move)
    while not state.is_over and state.deal_number == world.deal_number:
        seat = acting_seat(state, rng)
        moves = game.legal_actions(state, seat, distinct=True)
        move = rollout(game.view(state, seat), rng) if rollout and moves[1:] else rng.choice(moves)
        state = game.apply(state, move)
    return state
