"""Gymnasium environments: one seat against bots. Needs the extra ``gymnasium``.

Importing this registers ``cardrules/president-v0`` and ``cardrules/king-v0``.
"""

import random
from collections.abc import Sequence
from typing import Any, ClassVar, Literal, TypeAlias

from cardrules._core.autoplay import MAX_ROUNDS, acting_seat, end_if_due, is_legal_move
from cardrules._core.dealing import SEED_BITS, checked_seed
from cardrules._core.errors import ConfigError, needs_extra, shown
from cardrules._core.options import checked_whole
from cardrules._core.protocols import AnyGame
from cardrules._games import OUR_GAMES
from cardrules.bots import Bot, heuristic_bot
from cardrules.envs._episodes import (
    RENDER_MODES,
    checked_bots,
    checked_render_mode,
    new_episode,
    rendered,
)
from cardrules.envs._part import reward_sign, served_state

with needs_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from gymnasium.envs.registration import EnvSpec, registry
    from gymnasium.vector import AutoresetMode
    from numpy.typing import NDArray

    from cardrules import encoding
    from cardrules.envs._vector import VectorSeatEnv

__all__ = ["SeatEnv", "VectorSeatEnv", "make_env", "make_vector_env"]

Row: TypeAlias = NDArray[np.float32]

_REFUSALS_AN_ID = 20
"""So many refusals in a row for each id end an episode. Even guesses find a legal id long before,
and a policy that insists on an illegal one cannot hang its caller."""


class SeatEnv(gymnasium.Env[Row, Any]):
    """What :func:`make_env` returns."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # type: ignore[misc]

    def __init__(
        self,
        first: Any,
        *,
        against: Bot | Sequence[Bot],
        max_rounds: int,
        seat: int | None,
        history: bool,
        render_mode: str | None = None,
    ) -> None:
        self._players = len(first.scores)
        self._bots = checked_bots(against, self._players - 1)
        self._max_rounds = checked_whole("max_rounds", max_rounds, 1)
        last_seat = self._players - 1
        self._fixed_seat = None if seat is None else checked_whole("seat", seat, 0, last_seat)
        self._history, self._sign = history, reward_sign(first)
        self._state = first
        self._view: Any = None
        self.render_mode = checked_render_mode(render_mode)
        view = first.game.view(first, 0)
        self._action_count = encoding.action_count(view)
        self.action_space = spaces.Discrete(self._action_count)
        size = encoding.observation_size(view, history=history)
        self.observation_space = spaces.Box(-1, 1, (size,), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Row, dict[str, Any]]:
        """Deal, and let the bots play up to the seat's first move.

        A seed deals as it does in ``new_game``. ``options={"deals": [...]}`` fixes deals.
        """
        seed = None if seed is None else checked_seed(seed)
        super().reset(seed=seed)
        self._rng = random.Random(self.np_random.bytes(SEED_BITS // 8))
        seed = self._rng.getrandbits(SEED_BITS) if seed is None else seed
        state = new_episode(self._state, seed, options)
        seat = self._rng.randrange(self._players) if self._fixed_seat is None else self._fixed_seat
        self._play_bots(state, seat)
        self._paid, self._is_done = 0, False
        return self._observe()

    def step(self, action: Any) -> tuple[Row, float, bool, bool, dict[str, Any]]:
        """Make the seat's move, and let the bots play up to its next one.

        An id outside the mask changes nothing, and ``info["refused"]`` says why.
        """
        view, game, refusal = self.view(), self._state.game, None
        if self._is_done:
            raise gymnasium.error.ResetNeeded("The episode is over. Call reset.")
        # In a race, the bots may have ended the match before the seat's first turn.
        if not self._has_ended(self._state):
            move = encoding.action_from_id(view, action)
            if (refusal := game.why_illegal(self._state, move)) is None:
                self._play_bots(game.apply(self._state, move), view.seat)
            else:
                self._refusals += 1
        total = self._sign * self._state.scores[view.seat]
        reward, self._paid = float(total - self._paid), total
        is_stuck = self._refusals >= _REFUSALS_AN_ID * self._action_count
        self._is_done = self._has_ended(self._state) or is_stuck
        row, info = self._observe()
        if refusal is not None:
            info["refused"] = str(refusal)
        terminated = self._state.is_over
        return row, reward, terminated, self._is_done and not terminated, info

    def view(self) -> Any:
        """All that the seat may know."""
        if self._view is None:
            raise gymnasium.error.ResetNeeded("There is no match yet. Call reset.")
        return self._view

    def action_masks(self) -> NDArray[np.bool_]:
        """For each id, whether the seat may take it now. MaskablePPO looks for this name."""
        return encoding.legal_mask(self.view())

    def render(self) -> Any:
        """The position as text, with every hand."""
        return rendered(self._state, self.render_mode)

    def _has_ended(self, state: Any) -> bool:
        return bool(state.is_over or end_if_due(state, self._max_rounds))

    def _play_bots(self, state: Any, seat: int) -> None:
        """The position is kept only once they have all moved, so a bot's error changes nothing."""
        while not self._has_ended(state) and (actor := acting_seat(state, self._rng)) != seat:
            view = state.game.view(state, actor)
            move = self._bots[(actor - seat) % self._players - 1](view, self._rng)
            if not is_legal_move(move, view):
                raise ConfigError(
                    f"against takes bots that return one of view.legal_actions, but the one in "
                    f"seat {actor} returned {shown(move)}."
                )
            state = state.game.apply(state, move)
        self._state, self._view, self._refusals = state, state.game.view(state, seat), 0

    def _observe(self) -> tuple[Row, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"seat": self._view.seat, "action_mask": self.action_masks().astype(np.int8)}
        return encoding.observation(self._view, history=self._history), info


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

    ``info`` holds the ``action_mask`` and the learner's ``seat``. An illegal action changes
    nothing, and ``info["refused"]`` gives the reason. It cannot raise, since ``check_env`` ignores
    masks. So that nothing hangs, the episode is truncated after 20 times as many refusals in a row
    as there are action ids. If the bots end the match before the learner's first turn, its mask is
    empty and its first step ends the episode.

    Seeds, fixed deals, quick mode and rendering are as in
    :func:`cardrules.envs.pettingzoo.make_env`. A game of your own is registered as ours are, and
    ``gymnasium.make`` takes these keywords.
    """
    first = served_state(game, config)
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
    spec = _spec(served_state(game, None))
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
    first = served_state(game, config)
    return VectorSeatEnv(
        first,
        num_envs=num_envs,
        against=against,
        max_rounds=max_rounds,
        seat=seat,
        autoreset_mode=autoreset_mode,
    )
