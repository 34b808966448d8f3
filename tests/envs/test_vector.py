"""The vector environment, beside the single one."""

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import (
    FlattenObservation,
    NormalizeObservation,
    RecordEpisodeStatistics,
)

from cardrules import ConfigError, IllegalAction, encoding, fast, king, president
from cardrules.bots import SearchBot, heuristic_bot, random_bot
from cardrules.envs.gymnasium import make_env, make_vector_env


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
    assert np.array_equal(infos["final_obs"][1], row)


def test_the_last_observation_shows_the_play_that_ended_the_match():
    """Seat 0 goes out second of three, on a 2, which would otherwise close the trick."""
    config = president.Config(players=3, rounds=1)
    state = president.position(config, "2c | 4c 5c | ", finished=[2])
    batch, last = fast.Batch(config, 1, seed=0), president.Play(0, "2c")
    batch.load(0, state)
    _, endings = batch.step_with_endings([encoding.action_id(last, config)])
    end = president.view(president.apply(state, last), 0)
    assert end.top == last
    assert np.array_equal(endings.observations[0], encoding.observation(end))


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


@pytest.mark.parametrize("mode", [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP])
def test_gymnasium_s_statistics_count_each_episode(mode):
    config = king.Config(schedule=["no_tricks"])
    env = make_vector_env(king, config, num_envs=3, against=random_bot, autoreset_mode=mode)
    env = RecordEpisodeStatistics(env)
    (_, info), paid = env.reset(seed=1), []
    for _ in range(3 * 14):
        actions = env.action_space.sample(tuple(info["action_mask"]))
        _, rewards, terminated, _, info = env.step(actions)
        paid.extend(rewards[terminated])
    assert list(env.length_queue) == [13] * 9
    assert list(env.return_queue) == paid


@pytest.mark.parametrize(
    "config", [president.Config(rounds=1), president.Config(rounds=None)], ids=["ends", "truncated"]
)
def test_next_step_has_the_same_episodes_with_a_step_between(config):
    def steps_of_each(mode):
        """For each match, what it saw, earned and reported, where it takes its lowest id."""
        env = make_vector_env(president, config, num_envs=4, max_rounds=2, autoreset_mode=mode)
        env.reset(seed=1)
        steps = [[] for _ in range(4)]
        for _ in range(80):
            rows, *outcome, info = env.step(env.action_masks().argmax(axis=1))
            for game, (reward, *ends) in enumerate(zip(*outcome, strict=True)):
                if "final_obs" in info and any(ends):
                    steps[game].append((info["final_obs"][game].tobytes(), reward, *ends))
                    reward, ends = 0, [False, False]
                steps[game].append((rows[game].tobytes(), reward, *ends))
        return steps

    for same, following in zip(steps_of_each("SameStep"), steps_of_each("NextStep"), strict=True):
        assert len(same) > len(following)
        assert same[:80] == following


@pytest.mark.filterwarnings("error")
def test_next_step_serves_the_observation_wrappers_and_ignores_the_action_that_resets():
    config = king.Config(schedule=["no_tricks"])
    inner = make_vector_env(king, config, num_envs=2, autoreset_mode=AutoresetMode.NEXT_STEP)
    env = NormalizeObservation(FlattenObservation(inner))
    for _ in range(2):  # A reset just as the episodes end leaves no step to be ignored.
        _, info = env.reset(seed=1)
        for _ in range(13):
            _, _, terminated, _, info = env.step(info["action_mask"].argmax(axis=1))
        assert terminated.all()
    assert info["action_mask"].all()
    _, rewards, terminated, truncated, _ = env.step(np.array([130, 52]))
    assert not np.any([rewards, terminated, truncated])
    assert [len(inner.batch.state(game).hands[0]) for game in (0, 1)] == [13, 13]


def test_an_idle_game_of_a_batch_keeps_what_the_bots_earned_it_for_its_next_step():
    """The bots end the first hand alone, and seat 0 has taken its only trick."""
    config = king.Config(schedule=["no_tricks"] * 2)
    batch = fast.Batch(config, 2, seed=1, bots=[None, *[heuristic_bot] * 3])
    state = king.position(config, "Ac | 2c | 3c | 4c", leader=0)
    for game in (0, 1):
        batch.load(game, king.apply(state, king.Play(0, "Ac")))
    for idle, rewards in ([True, False], [0, -20]), ([False, True], [-20, 0]):
        step, _ = batch.step_with_endings(np.where(idle, -1, batch.random_ids()), idle=idle)
        assert step.rewards[:, 0].tolist() == rewards
    with pytest.raises(ConfigError, match="idle takes 2 booleans"):
        batch.step_with_endings(batch.random_ids(), idle=[0, 1])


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
        ({"autoreset_mode": AutoresetMode.DISABLED}, "autoreset_mode takes"),
        ({"seat": None}, "seat takes"),
        ({"against": SearchBot()}, "not SearchBot"),
        ({"config": president.Config(decks=2)}, "decks"),
    ],
)
def test_what_it_cannot_serve_is_named_at_once(wrong, cause):
    with pytest.raises(ConfigError, match=cause):
        make_vector_env(president, **{"num_envs": 2} | wrong)
