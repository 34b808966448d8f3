"""Gymnasium environments: one seat against bots. Needs the extra ``gymnasium``.

Importing this registers ``cardrules/president-v0`` and ``cardrules/king-v0``.
"""

from collections.abc import Sequence
from typing import Any, Literal

from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.errors import needs_extra
from cardrules._core.own_states import example_state
from cardrules._core.protocols import AnyGame
from cardrules._games import OUR_GAMES
from cardrules.bots import Bot, heuristic_bot

with needs_extra("gymnasium"):
    from gymnasium.envs.registration import EnvSpec, registry
    from gymnasium.vector import AutoresetMode

    from cardrules.envs._seat import SeatEnv
    from cardrules.envs._vector import VectorSeatEnv

__all__ = ["SeatEnv", "VectorSeatEnv", "make_env", "make_vector_env"]


def make_env(
    game: AnyGame,
    config: object = None,
    *,
    against: Bot | Sequence[Bot] = heuristic_bot,
    max_rounds: int = MAX_ROUNDS,
    seat: int | None = 0,
    history: bool = False,
    render_mode: Literal["ansi", "human"] | None = None,
) -> SeatEnv:
    """An environment in which the learner plays ``seat``. An episode is a match.

    ``against`` is the bot of every other seat, or a list of them, clockwise from the learner.
    ``seat=None`` draws the seat for each episode. Actions and observations are those of
    :mod:`cardrules.encoding`, and ``history`` is as there. The reward is the seat's score, as each
    deal ends. A match with no limit is truncated after ``max_rounds``.
    """
    first = example_state(game, config)
    arguments: dict[str, Any] = {
        "against": against,
        "max_rounds": max_rounds,
        "seat": seat,
        "history": history,
        "render_mode": render_mode,
    }
    env = SeatEnv(first, **arguments)
    env.spec = _spec(first, **arguments)
    _register(game)
    return env


def _spec(first: Any, **arguments: Any) -> EnvSpec:
    """Gymnasium copies a spec's arguments and cannot copy a module, so a state names the game."""
    name = f"cardrules/{first.game.name}-v0"
    return EnvSpec(name, f"{__name__}:_from_spec", kwargs={"first": first, **arguments})


def _from_spec(first: Any, config: object = None, **arguments: Any) -> SeatEnv:
    return make_env(first.game, first.config if config is None else config, **arguments)


def _register(game: AnyGame) -> None:
    """The id alone gives ``make_env(game)``, whatever has been made before."""
    spec = _spec(example_state(game, None))
    registry[spec.id] = spec


for _game in OUR_GAMES:
    _register(_game)


def make_vector_env(
    game: AnyGame,
    config: object = None,
    *,
    num_envs: int,
    against: Bot | Sequence[Bot] = heuristic_bot,
    max_rounds: int = MAX_ROUNDS,
    seat: int = 0,
    autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
) -> VectorSeatEnv:
    """``num_envs`` of :func:`make_env`'s environments, in compiled code. Needs the extra ``fast``.

    The spaces and rewards are the same. It serves the configs that ``fast.Batch`` does, and its
    bots are ``heuristic_bot`` and ``random_bot``. An episode that ends is reset in the same step.
    Gymnasium's observation wrappers need ``autoreset_mode=AutoresetMode.NEXT_STEP``, under which
    the following step resets it.
    """
    first = example_state(game, config)
    return VectorSeatEnv(
        first,
        num_envs=num_envs,
        against=against,
        max_rounds=max_rounds,
        seat=seat,
        autoreset_mode=autoreset_mode,
    )
