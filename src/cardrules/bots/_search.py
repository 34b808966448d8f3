"""The bot that searches, and the mean scores of compiled rollouts."""

import functools
import random
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, final

import attrs

from cardrules._core.autoplay import action_key_under
from cardrules._core.bots import Bot, heuristic_bot, heuristic_of, is_policy, moves_of, random_bot
from cardrules._core.containers import firsts
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import SECONDS, Takes, checked_whole, plain_seconds
from cardrules._core.protocols import GameView, Samplable, part_of
from cardrules.bots import _halving, _interpreted

if TYPE_CHECKING:
    from cardrules.fast._simulator import Simulator

M = TypeVar("M")

Policy: TypeAlias = Callable[[Any], int]
"""A ``numba.njit`` function from a ``KingTurn`` or a ``PresidentTurn`` to an action id."""

_USUAL_COMPILED, _USUAL = 2000, 100
_PYTHON_PACE = 500
"""Roughly how many simulations Python makes in a second."""
_A_BOT = Takes("a bot, a compiled policy, or None", lambda value: value is None or callable(value))


@final
@attrs.frozen(kw_only=True)
class MoveValue(Generic[M]):
    """What :meth:`SearchBot.analyse` found out about one move."""

    move: M
    """The move. It stands for any others that differ only in suits that do not matter. For a seat
    that could move out of turn, ``None`` is to wait."""
    value: float
    """What the seat can expect from the deal after it. In King that is the hand's score, less the
    contract's par if the move chooses it. In President it is the points for its place, with two
    places' worth more for coming first. In another game it is the seat's score less the table's
    mean, or the reverse if the lowest total wins. It is the mean of the move's simulations.

    In a later deal that may end the match, it is the seat's score plus a stake for winning the
    match, which outweighs that score."""
    error: float
    """The standard error of ``value``, which is infinite after a single simulation."""
    simulations: int
    """How many times the move was played out. One that soon fell behind has fewer."""


def _as_simulations(simulations: int | None) -> int | None:
    return None if simulations is None else checked_whole("simulations", simulations, 1)


@final
@attrs.frozen(kw_only=True)
class SearchBot:
    """Tries each move in worlds drawn by :func:`~cardrules.sample`, and plays out the deal.

    It plays any :class:`~cardrules.Samplable` game, and keeps nothing between moves. With the
    extra ``fast``, its simulations of this library's games are compiled, at the first move and
    outside the budget. It then also favours the worlds that explain its rivals' moves, and solves
    President's endings of two seats. With no budget it makes 2,000 simulations a move if they are
    compiled, and 100 if not, as under a rule that the kernels cannot serve.

    In Python it tries only the plays of President, or the contracts of King, that the heuristic
    likes best: three, and one more for each 100 simulations or each fifth of a second. It learns
    whether the lowest total wins a game from a few random matches, at its first move.
    """

    simulations: int | None = attrs.field(default=None, converter=_as_simulations)
    """The most deals to play out for a move, though each move that it tries gets one."""
    seconds: float | None = attrs.field(default=None, converter=plain_seconds, validator=SECONDS)
    """The time for a move, which one simulation may overrun. Moves that it has no time for go
    untried, and the same generator may give another move."""
    rollout: Bot | Policy | None = attrs.field(default=None, validator=_A_BOT)
    """Plays every seat in the simulations: a bot, which runs as Python, or a policy compiled with
    Numba. By default :func:`heuristic_bot` does so in a game that has a heuristic, and random
    play in others."""

    def __attrs_post_init__(self) -> None:
        if self.simulations is not None and self.seconds is not None:
            raise ConfigError("Give a budget in simulations or in seconds, not both.")

    def __call__(self, view: GameView[M], rng: random.Random) -> M:
        """The move that :meth:`analyse` puts first. Out of turn that may be ``None``, to wait."""
        _check_game(view)
        moves = _distinct(view, [*view.legal_actions, *_waiting(view)])
        return moves[0] if len(moves) == 1 else self.analyse(view, rng)[0].move

    def analyse(
        self, view: GameView[M], rng: random.Random, *, baseline: M | None = None
    ) -> tuple[MoveValue[M], ...]:
        """Each move that it tried, with its value and the uncertainty of that.

        The move that it would make comes first, and the others follow by value. That move is
        ``baseline``, by default the one that the rollouts would make, unless another is ahead of
        it by about a standard error. So a later move may have a higher value, which may be luck.
        """
        _check_game(view)
        if baseline is not None and baseline not in view.legal_actions:
            raise ConfigError(f"baseline takes one of view.legal_actions, not {shown(baseline)}.")
        given = [] if baseline is None else [baseline]
        compiled = self._simulator_for(view)
        deadline = None if self.seconds is None else time.perf_counter() + self.seconds
        usual = _USUAL_COMPILED if compiled else _USUAL
        simulations = None if self.seconds else self.simulations or usual
        if compiled:
            simulator = compiled(view, rng, self.rollout, searches=True)
            moves = _distinct(view, [*given, simulator.favourite(), *view.legal_actions])
            trial = simulator.trial(moves)
        else:
            budget = simulations or _PYTHON_PACE * (self.seconds or 0)
            moves, trial = self._in_python(view, rng, given, budget, deadline)
        if par := getattr(heuristic_of(view.game), "par", None):
            trial = _less(trial, [par(view, move) for move in moves])
        caution = bool(given or self.rollout or heuristic_of(view.game))
        return tuple(
            MoveValue(move=moves[move], value=value, error=error, simulations=count)
            for move, value, error, count in _halving.search(
                trial, len(moves), caution, simulations, deadline
            )
        )

    def _in_python(
        self,
        view: Any,
        rng: random.Random,
        given: list[Any],
        budget: float,
        deadline: float | None,
    ) -> tuple[list[Any], _halving.Trial]:
        """The moves to try, and how to try them. A small budget may not stretch to every move."""
        heuristic: Any = heuristic_of(view.game)
        rollout: Any = self.rollout or (heuristic_bot if heuristic else None)
        moves = _distinct(view, view.legal_actions)
        if deadline is not None:
            rng.shuffle(moves)  # The time may run out, and not always on the same moves.
        if rollout is heuristic_bot and hasattr(heuristic, "shortlist"):
            moves = heuristic.shortlist(view, moves, budget)
        favourites = [*given, *([rollout(view, rng)] if rollout else [])]
        moves = _distinct(view, [*favourites, *moves, *_waiting(view)])
        return moves, _interpreted.trial(view, moves, rollout, rng, deadline)

    def _simulator_for(self, view: Any) -> "type[Simulator] | None":
        """The compiled search, ready to run, if it can serve this view and these rollouts."""
        if is_policy(self.rollout):
            return _simulator(view, self.rollout)
        if self.rollout is None and _is_compiled(view):
            return _simulator(view, None)
        return None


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

    To save time it makes most guesses by swapping cards in the one before, so the worlds that fit
    the view are only nearly as likely as each other.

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
    simulator = _simulator(view, rollout if is_policy(rollout) else None)(view, rng, rollout)
    return dict(zip(moves, simulator.means(moves, simulations), strict=True))


def _simulator(view: Any, policy: object) -> "type[Simulator]":
    """The class of compiled simulations, or an error that says why it cannot serve the view."""
    from cardrules.fast import _kernels, _simulator  # The other bots work without the extra.

    kernels = _kernels.kernels_of(view.game)
    kernels.deal.tables_of(view.config)
    if policy is not None:
        kernels.rollouts.any_turn(view.config)
    _simulator.prepare(view.game, policy)
    return _simulator.Simulator


def _is_compiled(view: Any) -> bool:
    """Whether there are kernels that serve a view's options and rules."""
    kernels = part_of(view.game, "kernels") if _numba_works() else None
    try:
        return kernels is not None and kernels.deal.tables_of(view.config) is not None
    except ConfigError:
        return False


@functools.cache
def _numba_works() -> bool:
    try:
        from cardrules.fast._jit import is_enabled
    except ImportError:  # The extra is missing, or Numba does not suit this NumPy.
        return False
    return is_enabled()


def _check_game(view: GameView[Any]) -> None:
    moves_of(view)
    if not hasattr(view.game, "sample") or not hasattr(view.game, "action_key"):
        raise TypeError(
            f"SearchBot needs a {Samplable.__name__} game, with sample and action_key, "
            f"and {view.game.name} is not one."
        )


def _less(trial: _halving.Trial, costs: Sequence[float]) -> _halving.Trial:
    """The same trial, with each move's cost taken off its scores."""

    def run(tried: Sequence[int], worlds: int) -> list[list[float]]:
        rows = zip(tried, trial(tried, worlds), strict=True)
        return [[score - costs[move] for score in row] for move, row in rows]

    return run if any(costs) else trial


def _waiting(view: GameView[Any]) -> list[Any]:
    """The one further option of a seat that could move out of turn."""
    return [] if view.seat in getattr(view, "to_act", [view.seat]) else [None]


def _distinct(view: Any, moves: Sequence[M]) -> list[M]:
    """The first of each kind. Under some configs suits make a difference, and under others not."""
    key_of = action_key_under(view.game, getattr(view, "config", None))
    return firsts(moves, lambda move: None if move is None else key_of(move))
