"""In a game that the lowest total wins, every framework rewards a seat for not scoring."""

import dataclasses

import pytest

from cardrules import encoding
from cardrules.envs import gymnasium, openspiel, pettingzoo
from examples import sueca


@dataclasses.dataclass(frozen=True, kw_only=True)
class Losing(sueca.Config):
    """The first side to take a game loses the match."""

    games: int = 1


@pytest.fixture(autouse=True)
def lowest_wins(monkeypatch):
    def winners(state):
        return tuple(seat for seat in range(4) if state.scores[seat] < max(state.scores))

    monkeypatch.setattr(sueca.State, "winners", property(winners))


def test_gymnasium():
    rewards = []
    for seat in (0, 1):
        env = gymnasium.make_env(
            sueca, Losing(), against=lambda view, _: view.legal_actions[0], seat=seat
        )
        env.reset(seed=1)
        done = False
        while not done:
            move = env.view().legal_actions[0]
            _, reward, done, _, _ = env.step(encoding.action_id(move, env.view()))
        assert reward == -env.view().scores[seat]
        rewards.append(reward)
    assert min(rewards) < max(rewards) == 0


def test_pettingzoo():
    env = pettingzoo.make_env(sueca, Losing())
    env.reset(seed=1)
    while not any(env.terminations.values()):
        env.step(env.observe(env.agent_selection)["action_mask"].argmax())
    scores = env.view("player_0").scores
    assert list(env.rewards.values()) == [-score for score in scores] != [0] * 4


def test_openspiel():
    game = openspiel.make_game(sueca, Losing())
    assert (game.min_utility(), game.max_utility()) == (-4, 0)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert -4 <= min(state.returns()) < max(state.returns()) == 0
