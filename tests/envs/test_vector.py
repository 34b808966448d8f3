"""The vector environment, beside the single one."""

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from cardrules import ConfigError, IllegalAction, encoding, king, president
from cardrules.bots import SearchBot, heuristic_bot, random_bot
from cardrules.envs.gymnasium import make_env, make_vector_env

LAST_TRICK = ("top", "top_seat", "run", "revolution", "bound", "passed")
"""When a match of President ends, a batch may already have closed its last trick."""


@pytest.mark.parametrize(
    ("game", "config", "seat"),
    [
        (king, king.Config(schedule=["no_queens", "festa"]), 2),
        (president, president.Config(rounds=2), 0),
        (president, president.Config(players=5, rounds=None), 3),
        (president, president.Config(players=3, rounds=None, target_score=2), 1),
    ],
    ids=["king", "president", "truncated", "target"],
)
def test_an_episode_is_that_of_make_env(game, config, seat):
    one = make_env(game, config, seat=seat, max_rounds=2)
    many = make_vector_env(game, config, num_envs=2, seat=seat, max_rounds=2)
    assert many.single_observation_space == one.observation_space
    assert many.single_action_space == one.action_space
    options = {"deals": [game.new_game(config, seed=seed).hands for seed in range(3)]}
    (row, info), (rows, infos) = one.reset(options=options), many.reset(options=options)
    first, ends = row, [False]
    while not any(ends):
        assert rows in many.observation_space
        assert np.array_equal(rows[1], row)
        assert np.array_equal(many.action_masks()[1], one.action_masks())
        assert all(np.array_equal(infos[key][1], value) for key, value in info.items())
        action = one.action_masks().argmax()
        row, reward, *ends, info = one.step(action)
        rows, *outcome, infos = many.step([action] * 2)
        assert [each[1] for each in outcome] == [reward, *ends]
    assert np.array_equal(rows[1], first)
    assert infos["_final_obs"].all()
    for name, where in encoding.layout(config).items():
        if ends[1] or game is king or name not in LAST_TRICK:
            assert np.array_equal(infos["final_obs"][1][where], row[where]), name


def test_against_runs_clockwise_from_the_learner():
    against = [random_bot, random_bot, heuristic_bot]
    env = make_vector_env(king, king.Config(first_dealer=3), num_envs=40, seat=1, against=against)
    rows, _ = env.reset(options={"deals": [king.new_game(seed=0).hands]})
    assert len(np.unique(rows, axis=0)) == 1  # Seat 0 has led, and the heuristic uses no luck.


def test_a_seed_repeats_this_reset_and_the_next():
    env = make_vector_env(king, num_envs=3)
    rows = [env.reset(seed=seed)[0].tobytes() for seed in (1, None, 1, None)]
    assert rows[:2] == rows[2:]
    assert rows[0] != rows[1]


def test_gymnasium_s_statistics_count_each_episode():
    config = king.Config(schedule=["no_tricks"])
    env = RecordEpisodeStatistics(make_vector_env(king, config, num_envs=3, against=random_bot))
    _, info = env.reset(seed=1)
    for _ in range(13):
        actions = env.action_space.sample(tuple(info["action_mask"]))
        _, rewards, terminated, _, info = env.step(actions)
    assert terminated.all()
    assert (info["episode"]["l"] == 13).all()
    assert np.array_equal(info["episode"]["r"], rewards)


def test_an_illegal_id_changes_nothing():
    env = make_vector_env(king, num_envs=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.action_masks()
    rows, _ = env.reset(seed=1)
    with pytest.raises(IllegalAction, match="In game 0"):
        env.step(env.action_masks().argmin(axis=1))
    assert np.array_equal(env.batch.observations(), rows)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"num_envs": 0}, "num_envs takes"),
        ({"seat": None}, "seat takes"),
        ({"against": SearchBot()}, "not SearchBot"),
        ({"config": president.Config(jokers=1)}, "jokers"),
    ],
)
def test_what_it_cannot_serve_is_named_at_once(wrong, cause):
    with pytest.raises(ConfigError, match=cause):
        make_vector_env(president, **{"num_envs": 2} | wrong)
