import copy
import pickle
import random
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import cardrules
from cardrules import ConfigError, encoding, king, president
from cardrules.bots import heuristic_bot, random_bot
from cardrules.envs.gymnasium import make_env
from examples import sueca
from tests.envs.options import every_config, game_of


def episode(env, **reset):
    """Each step's reward and ends, where the learner always takes its first legal id."""
    env.reset(**reset)
    steps = []
    while not steps or not any(steps[-1][1:]):
        steps.append(env.step(np.argmax(env.action_masks()))[1:4])
    return steps


@every_config
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_check(config):
    check_env(make_env(game_of(config), config, max_rounds=2, seat=None, history=True))


@pytest.mark.filterwarnings("error")
def test_a_users_game_passes_too():
    check_env(make_env(sueca, against=random_bot))


@pytest.mark.parametrize("game", [president, king])
def test_an_episode_is_the_engines_match_against_the_heuristic(game):
    env, state, earned, rng = make_env(game, seat=2), game.new_game(seed=4), 0, random.Random(0)
    row, info = env.reset(seed=4)
    while not state.is_over:
        view = cardrules.view(state, state.to_act[0])
        if view.seat != 2:
            state = cardrules.apply(state, heuristic_bot(view, rng))
            continue
        assert (env.view(), earned) == (view, state.scores[2])
        assert np.array_equal(row, encoding.observation(view))
        assert np.array_equal(info["action_mask"], encoding.legal_mask(view))
        action = rng.choice(np.flatnonzero(env.action_masks()))
        state = cardrules.apply(state, encoding.action_from_id(view, action))
        row, reward, terminated, truncated, info = env.step(action)
        earned += reward
    assert (earned, terminated, truncated) == (state.scores[2], True, False)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_match_with_no_limit_is_truncated():
    env = make_env(president, president.Config(rounds=None), max_rounds=2)
    assert episode(env, seed=1)[-1][1:] == (False, True)
    assert env.view().deal_number == 2


def test_an_illegal_id_changes_nothing_and_cannot_go_on_for_ever():
    env = make_env(king)
    before, _ = env.reset(seed=0)
    wrong = np.argmin(env.action_masks())
    row, reward, terminated, truncated, info = env.step(wrong)
    assert np.array_equal(row, before)
    assert (reward, terminated, truncated) == (0, False, False)
    assert info["refused"] == str(
        king.why_illegal(env.view(), encoding.action_from_id(env.view(), wrong))
    )
    for action in (-1, 10**6, None, 1.5, [1, 2]):
        with pytest.raises(ConfigError, match="id takes"):
            env.step(action)
    assert [env.step(wrong)[3] for _ in range(20 * 131 - 1)][-2:] == [False, True]


def test_a_race_that_the_bots_finish_alone_still_pays_the_seat():
    config = president.Config(players=3, mode="quick", rounds=1)
    env, alone = make_env(president, config), 0
    for seed in range(30):
        env.reset(seed=seed, options={"deals": ["3c 4c | 2c | 2d"]})
        if env.view().is_over:
            alone += 1
            assert env.step(0)[1:4] == (0, True, False)
    assert alone


def test_each_other_seat_may_have_its_own_bot_and_the_seat_may_be_drawn():
    asked = set()

    def bot_at(distance):
        return lambda view, rng: asked.add((distance, view.seat)) or view.legal_actions[0]

    env = make_env(sueca, sueca.Config(games=1), against=[*map(bot_at, (1, 2, 3))], seat=3)
    episode(env, seed=0)
    assert asked == {(1, 0), (2, 1), (3, 2)}
    env = make_env(king, seat=None)
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(20)} == {0, 1, 2, 3}


def test_an_environment_copies_pickles_and_runs_in_a_vector():
    env = make_env(king)
    env.reset(seed=0)
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    assert len({twin.reset()[0].tobytes() for twin in twins}) == 1
    vector = gymnasium.vector.SyncVectorEnv([lambda: make_env(king)] * 2)
    _, info = vector.reset(seed=0)
    assert "refused" not in vector.step(info["action_mask"].argmax(axis=1))[4]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", [president, king, sueca])
def test_gymnasium_makes_an_environment_again_from_its_spec_or_its_id(game):
    env = make_env(game, against=random_bot, seat=2)
    row, _ = env.reset(seed=3)
    for twin in gymnasium.make(env.spec), gymnasium.make(env.spec.id, against=random_bot, seat=2):
        assert np.array_equal(twin.reset(seed=3)[0], row)
    assert gymnasium.make(env.spec.id, against=random_bot).reset()[1]["seat"] == 0


def test_an_id_takes_a_config_and_remembers_none():
    five = president.Config(players=5)
    spec = make_env(president, five).spec
    envs = gymnasium.make(spec), gymnasium.make(spec.id, config=five), gymnasium.make(spec.id)
    for env, config in zip(envs, [five, five, president.Config()], strict=True):
        env.reset()
        assert env.unwrapped.view().config == config


def test_an_id_is_known_to_a_process_that_has_made_no_environment():
    code = "import gymnasium; gymnasium.make('cardrules.envs.gymnasium:cardrules/king-v0').reset()"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    "given",
    [
        {"game": "king"},
        {"seat": 4},
        {"against": "random"},
        {"against": [random_bot]},
        {"against": lambda view, rng: king.Timeout()},
    ],
)
def test_a_bad_argument_is_named(given):
    with pytest.raises(ConfigError, match=f"{next(iter(given))} takes"):
        make_env(**{"game": king, **given}).reset()
