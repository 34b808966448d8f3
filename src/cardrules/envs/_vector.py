"""Many matches as one Gymnasium vector environment, over ``fast.Batch``."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from cardrules import encoding
from cardrules._core.dealing import SEED_BITS, checked_seed
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole
from cardrules.bots import Bot
from cardrules.envs._episodes import checked_bots, deals_in

if TYPE_CHECKING:
    from cardrules.fast import Batch

Rows: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]


class VectorSeatEnv(VectorEnv[Rows, Any, Any]):
    """What :func:`make_vector_env` returns."""

    metadata: dict[str, Any] = {  # noqa: RUF012  # An instance has a copy, with its own mode.
        "render_modes": [],
        "autoreset_mode": AutoresetMode.SAME_STEP,
    }

    def __init__(
        self,
        first: Any,
        *,
        num_envs: int,
        against: Bot | Sequence[Bot],
        max_rounds: int,
        seat: int,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    ) -> None:
        self.metadata = self.metadata | {"autoreset_mode": _checked_mode(autoreset_mode)}
        players = len(first.scores)
        self.num_envs = checked_whole("num_envs", num_envs, 1)
        self._ended = np.zeros(self.num_envs, np.bool_)
        """The episodes that the next step resets. In the batch, their next matches have begun."""
        self._seat = checked_whole("seat", seat, 0, players - 1)
        from_seat = (None, *checked_bots(against, players - 1))
        self._bots = [from_seat[each - self._seat] for each in range(players)]
        self._config, self._max_rounds = first.config, max_rounds
        self._new_batch(1, 0, ())  # What a batch cannot serve is refused now, and not at reset.
        self._batch: Batch | None = None
        size = encoding.observation_size(first.config)
        self.single_action_space = spaces.Discrete(encoding.action_count(first.config))
        self.single_observation_space = spaces.Box(-1, 1, (size,), np.float32)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    @property
    def batch(self) -> "Batch":
        """The matches. ``env.batch.state(i)`` takes one out, with its hidden cards."""
        if self._batch is None:
            raise gymnasium.error.ResetNeeded("There are no matches yet. Call reset.")
        return self._batch

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Rows, dict[str, Any]]:
        """Deal every match, and let the bots play up to the seat's first move.

        One seed serves them all. ``options={"deals": [...]}`` fixes the deals of every match.
        """
        seed, deals = None if seed is None else checked_seed(seed), deals_in(options)
        super().reset(seed=seed)
        drawn = int.from_bytes(self.np_random.bytes(SEED_BITS // 8))
        self._batch = self._new_batch(self.num_envs, drawn if seed is None else seed, deals)
        self._ended.fill(False)
        return self._batch.observations(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Rows, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Make the seat's move in each match, and let the bots play up to its next one.

        Under ``SAME_STEP``, where an episode ends the next begins at once, and
        ``info["final_obs"]`` has the old one's last observation. Under ``NEXT_STEP`` this step
        returns that observation, and the next ignores its action there and begins an episode.
        An id outside the mask raises ``IllegalAction``, and changes nothing.
        """
        done, endings = self.batch.step_with_endings(actions, idle=self._ended)
        rows, ends = self.batch.observations(), {}
        if self.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP:
            rows[endings.games], self._ended = endings.observations, done.match_ended
        elif len(endings.games):
            last = np.full(self.num_envs, None, object)
            last[endings.games] = np.fromiter(endings.observations, object)
            ends = {"final_obs": last, "final_info": {}}
        info = self._info() | ends | {f"_{key}": done.match_ended.copy() for key in ends}
        truncated = np.zeros(self.num_envs, np.bool_)
        truncated[endings.games] = endings.truncated
        rewards = done.rewards[:, self._seat].astype(np.float64)
        return rows, rewards, done.match_ended ^ truncated, truncated, info

    def action_masks(self) -> Flags:
        """Shape ``(num_envs, action_count)``: the ids that the seat may take in each match.

        Where the next step only resets, every id will do.
        """
        masks = self.batch.legal_masks()
        masks[self._ended] = True
        return masks

    def _new_batch(self, size: int, seed: int, deals: Any) -> "Batch":
        from cardrules.fast import Batch  # The other environments work without Numba.

        return Batch(
            self._config, size, seed=seed, deals=deals, max_rounds=self._max_rounds, bots=self._bots
        )

    def _info(self) -> dict[str, Any]:
        """Gymnasium pairs each key with one that says which matches have it."""
        masks = self.action_masks().view(np.int8)
        info = {"seat": np.full(self.num_envs, self._seat), "action_mask": masks}
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    for known in (AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP):
        if mode in (known, known.value):
            return known
    raise ConfigError(
        "autoreset_mode takes AutoresetMode.SAME_STEP or AutoresetMode.NEXT_STEP, "
        f"not {shown(mode)}."
    )
