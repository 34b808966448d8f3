"""PettingZoo environments with action masks. Needs the extra ``pettingzoo``."""

import random
from typing import Any, Literal, cast

from cardrules._core.autoplay import MAX_ROUNDS, acting_seat, end_if_due
from cardrules._core.dealing import SEED_BITS, checked_seed
from cardrules._core.errors import ConfigError, needs_extra, shown
from cardrules._core.options import checked_whole
from cardrules._core.protocols import AnyGame
from cardrules.envs._episodes import RENDER_MODES, checked_render_mode, new_episode, rendered
from cardrules.envs._part import reward_sign, served_state

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from cardrules import encoding

__all__ = ["make_env"]


class CardEnv(AECEnv):  # type: ignore[misc]
    """What :func:`make_env` returns: a match as a cycle of agents."""

    def __init__(
        self, game: AnyGame, config: object, max_rounds: int, history: bool, render_mode: str | None
    ) -> None:
        self._state = served_state(game, config)
        self._max_rounds = checked_whole("max_rounds", max_rounds, 1)
        self._rng = random.Random()
        self._actor: str | None = None
        self._history, self._sign = history, reward_sign(self._state)
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = {
            "name": f"cardrules_{game.name}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        config = self._state.config
        actions = encoding.action_count(config, game=game)
        size = encoding.observation_size(config, history=history, game=game)
        self.possible_agents = [f"player_{seat}" for seat in range(game.players(config))]
        self.state_space = spaces.Box(-1, 1, (size * len(self.possible_agents),), np.float32)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals as it does in ``new_game``, and decides the episodes after this one too.

        ``options={"deals": [...]}`` fixes this episode's deals.
        """
        if seed is None:
            self._state = new_episode(self._state, self._rng.getrandbits(SEED_BITS), options)
        else:
            self._state = new_episode(self._state, seed, options)
            self._rng = random.Random(checked_seed(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._next_turn()

    def step(self, action: Any) -> None:
        if self._actor is None:
            self._was_dead_step(action)
            return
        before = self._state
        move = encoding.action_from_id(self.view(self._actor), action)
        self._state = before.game.apply(before, move)
        totals = zip(self.agents, before.scores, self._state.scores, strict=True)
        self.rewards = {agent: float(self._sign * (new - old)) for agent, old, new in totals}
        self._cumulative_rewards[self._actor] = 0.0
        self._accumulate_rewards()
        self._next_turn()

    def _next_turn(self) -> None:
        """A truncated match is left as it stands, so that its last observation has a value."""
        terminated, truncated = self._state.is_over, bool(end_if_due(self._state, self._max_rounds))
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        playing = not (terminated or truncated)
        self._actor = self.agents[acting_seat(self._state, self._rng)] if playing else None
        self.agent_selection = self._actor or self.agents[0]
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> Any:
        """All that the agent's seat may know."""
        if agent not in self.possible_agents:
            agents = ", ".join(self.possible_agents)
            raise ConfigError(f"agent takes one of {agents}, not {shown(agent)}.")
        return self._state.game.view(self._state, self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = self.view(agent)
        mask = encoding.legal_mask(view) & (agent == self._actor)
        row = encoding.observation(view, history=self._history)
        return {"observation": row, "action_mask": mask.astype(np.int8)}

    def state(self) -> NDArray[np.float32]:
        """Every seat's observation, end to end. It shows all hands, so it is for a critic."""
        return np.concatenate([self.observe(each)["observation"] for each in self.possible_agents])

    def render(self) -> str | None:
        return rendered(self._state, self.render_mode)

    def close(self) -> None:
        """Nothing is held open, but PettingZoo wants this beside ``render``."""


def make_env(
    game: AnyGame,
    config: object = None,
    *,
    max_rounds: int = MAX_ROUNDS,
    history: bool = False,
    render_mode: Literal["ansi", "human"] | None = None,
) -> CardEnv:
    """An AEC environment of one of our games, or of any that is ``Encodable``.

    An episode is a match. Actions and observations are those of :mod:`cardrules.encoding`, and
    ``history`` is as there. A seat's reward is its score, as each deal ends. A match with no limit
    is truncated after ``max_rounds``. An action outside the mask raises
    :class:`~cardrules.IllegalAction` and changes nothing. ``env.view(agent)`` is that seat's view,
    for a bot to play from.

    An observation is a dict of ``observation`` (``float32``) and ``action_mask`` (``int8``). Only
    the selected agent's mask has ones, and in quick mode that agent is drawn evenly from those that
    may act. A seat that has gone out stays an agent. If the lowest total wins a game, its rewards
    are the negated scores.

    ``reset(seed=7)`` deals as ``new_game(seed=7)`` does, and decides the later episodes too.
    ``options={"deals": [...]}`` fixes one episode's cards. ``render_mode="ansi"`` renders every
    hand as text, and ``"human"`` prints that at each step.
    """
    env = CardEnv(game, config, max_rounds, history, render_mode)
    return cast(CardEnv, OrderEnforcingWrapper(env))  # The wrapper passes view() on.
