import collections
import copy
import pickle
import random
import types

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import cardrules
from cardrules import ConfigError, IllegalAction, encoding, king, president
from cardrules.envs.pettingzoo import make_env
from examples import sueca
from tests import toy
from tests.envs.options import every_config, game_of


def episode(env, seed):
    """Each turn's agent, what ``last`` gave it, and its action."""
    rng = random.Random(0)
    env.reset(seed=seed)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        done = terminated or truncated
        action = None if done else rng.choice(np.flatnonzero(seen["action_mask"]))
        yield agent, seen, reward, (terminated, truncated), action
        env.step(action)


@every_config
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
def test_pettingzoos_own_checks(config):
    api_test(make_env(game_of(config), config, max_rounds=2))
    seed_test(lambda: make_env(game_of(config), config, max_rounds=2))


@pytest.mark.parametrize("game", [president, king])
def test_an_episode_is_the_engines_match_and_rewards_are_its_scores(game):
    state, earned = game.new_game(seed=4), collections.Counter()
    for agent, seen, reward, ends, action in episode(make_env(game), seed=4):
        seat = int(agent.removeprefix("player_"))
        view = cardrules.view(state, seat)
        earned[seat] += reward
        assert earned[seat] == state.scores[seat]
        assert ends == (state.is_over, False)
        assert np.array_equal(seen["observation"], encoding.observation(view))
        assert np.array_equal(seen["action_mask"], encoding.legal_mask(view))
        if action is not None:
            state = cardrules.apply(state, encoding.action_from_id(view, action))
    assert state.is_over
    assert tuple(earned[seat] for seat in range(4)) == state.scores


@pytest.mark.parametrize(
    ("rounds", "ends", "played"), [(None, (False, True), 2), (3, (True, False), 3)]
)
def test_only_a_match_with_no_limit_is_truncated(rounds, ends, played):
    turns = list(episode(make_env(president, president.Config(rounds=rounds), max_rounds=2), 1))
    assert [turn[3] for turn in turns[-5:]] == [(False, False), *[ends] * 4]
    assert sum(turn[2] for turn in turns) == 6 * played


def test_quick_mode_draws_one_seat_evenly_and_masks_the_others():
    env, drawn = make_env(president, president.Config(mode="quick")), collections.Counter()
    env.reset(seed=0)
    for _ in range(600):
        env.reset()
        drawn[env.agent_selection] += 1
    assert all(115 < drawn[agent] < 185 for agent in env.agents)
    able = [agent for agent in env.agents if env.observe(agent)["action_mask"].any()]
    assert able == [env.agent_selection]


def test_a_seed_decides_the_later_episodes_which_differ():
    def hands():
        env = make_env(king)
        return [env.reset(seed=seed) or env.view("player_0").hand for seed in (3, None, None)]

    assert hands() == hands()
    assert len(set(hands())) == 3


def test_an_illegal_action_raises_and_changes_nothing():
    env = make_env(king)
    env.reset(seed=0)
    agent = env.agent_selection
    before = env.view(agent)
    with pytest.raises(IllegalAction, match="hold"):
        env.step(np.flatnonzero(env.observe(agent)["action_mask"] == 0)[0])
    for action in (-1, 10**6, None, 1.5):
        with pytest.raises(ConfigError):
            env.step(action)
    assert (env.agent_selection, env.view(agent)) == (agent, before)


def test_an_environment_copies_and_pickles():
    env = make_env(president, president.Config(mode="quick"))
    env.reset(seed=0)
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for twin in twins:
        twin.reset()
    assert len({(twin.agent_selection, twin.view("player_1")) for twin in twins}) == 1


def test_rendering(capsys):
    text, shown = make_env(king, render_mode="ansi"), make_env(king, render_mode="human")
    text.reset(seed=0)
    shown.reset(seed=0)
    assert " ".join(map(str, king.new_game(seed=0).hands[2])) in text.render()
    assert capsys.readouterr().out.strip() == text.render()


@pytest.mark.parametrize(
    "given", [{"game": "king"}, {"max_rounds": 0}, {"render_mode": "rgb_array"}]
)
def test_a_bad_argument_is_named(given):
    with pytest.raises(ConfigError, match=f"{next(iter(given))} takes"):
        make_env(**{"game": king, **given})


@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
def test_a_users_game_passes_too():
    api_test(make_env(sueca, sueca.Config(games=1)))


def test_a_game_that_cannot_be_served_is_refused():
    with pytest.raises(ConfigError, match="toy is not Encodable"):
        make_env(toy)
    wrapper = types.SimpleNamespace(**{**vars(king), "apply": lambda state, action: state})
    with pytest.raises(TypeError, match="in place of its own"):
        make_env(wrapper)


def test_reset_takes_fixed_deals_for_one_episode_and_warns_of_other_options():
    env = make_env(president, president.Config(players=3))
    env.reset(seed=0, options={"deals": ["3c Qh | 4c 5c | 6c 7c"]})
    assert env.view("player_1").hand == cardrules.parse_cards("4c 5c")
    env.reset()
    assert len(env.view("player_1").hand) == 17
    with pytest.warns(UserWarning, match="no option 'deal'.*Did you mean deals"):
        env.reset(options={"deal": "3c Qh | 4c 5c | 6c 7c"})
    for options in ({"deals": ["3c | 3c | 4c"]}, ["3c | 5c | 4c"]):
        with pytest.raises(ConfigError):
            env.reset(options=options)


@pytest.mark.parametrize("history", [False, True])
def test_the_state_is_every_seats_observation(history):
    env = make_env(king, history=history)
    env.reset(seed=0)
    assert env.state() in env.state_space
    rows = [encoding.observation(env.view(agent), history=history) for agent in env.agents]
    assert np.array_equal(env.state().reshape(4, -1), rows)


def test_one_point_is_singular():
    env = make_env(president, president.Config(rounds=1), render_mode="ansi")
    list(episode(env, seed=0))
    assert {line.split(", ")[1].split(":")[0] for line in env.render().splitlines()[1:5]} == {
        "0 points",
        "1 point",
        "2 points",
        "3 points",
    }
