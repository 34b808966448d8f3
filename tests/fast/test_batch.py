import copy
import pickle

import numpy as np
import pytest
from scipy.stats import chisquare

from cardrules import ConfigError, IllegalAction, encoding, fast, king, president

both_games = pytest.mark.parametrize("game", [president, king], ids=["president", "king"])


def played(batch, steps):
    for _ in range(steps):
        batch.step(batch.random_ids())
    return batch.observations()


@both_games
def test_a_seed_repeats_a_batch_and_copies_go_their_own_way(game):
    batch = fast.Batch(game.Config(), 8, seed=1)
    twins = fast.Batch(game.Config(), 8, seed=1), copy.deepcopy(batch)
    twins += (pickle.loads(pickle.dumps(batch)),)
    seen = played(batch, 200)
    assert all(np.array_equal(played(twin, 200), seen) for twin in twins)
    assert not np.array_equal(played(fast.Batch(game.Config(), 8, seed=2), 200), seen)


def test_each_card_goes_to_each_seat_evenly():
    config = king.Config()
    batch, hand = fast.Batch(config, 8000, seed=1), encoding.layout(config)["hand"]
    hands = np.stack([batch.observations(np.full(8000, seat))[:, hand] for seat in range(4)])
    assert (hands.sum(axis=0) == 1).all()
    assert (hands.sum(axis=2) == 13).all()
    assert chisquare(hands.sum(axis=1, dtype=int), axis=None).pvalue > 1e-3


def test_p19_the_acting_seat_is_drawn_evenly():
    batch = fast.Batch(president.Config(players=5, mode="quick"), 5000, seed=1)
    assert chisquare(np.bincount(batch.seats, minlength=5)).pvalue > 1e-3


@both_games
@pytest.mark.parametrize("wrong", ["masked", -1, 10**6, 2**62])
def test_an_illegal_id_names_its_game_and_changes_nothing(game, wrong):
    batch = fast.Batch(game.Config(), 6, seed=1)
    ids = batch.random_ids()
    before = pickle.dumps(batch)
    ids[4] = batch.legal_masks()[4].argmin() if wrong == "masked" else wrong
    with pytest.raises(IllegalAction, match="In game 4 of the batch") as refused:
        batch.step(ids)
    assert (refused.value.code, refused.value.details["id"]) == ("illegal_id", ids[4])
    assert pickle.dumps(batch) == before


@pytest.mark.parametrize(
    ("ids", "cause"),
    [
        ([0, 0], r"shape \(3,\)"),
        ([[0, 0, 0]], r"shape \(3,\)"),
        (0, r"shape \(3,\)"),
        ([0, [0, 0], 0], "one integer a game"),
        ([0.0, 0.0, 0.0], "dtype float64"),
        ([True, True, True], "dtype bool"),
    ],
)
def test_a_wrong_shape_or_dtype_is_named(ids, cause):
    with pytest.raises(ConfigError, match=cause):
        fast.Batch(king.Config(), 3).step(ids)


@pytest.mark.parametrize(
    "wrong", [{"size": 0}, {"size": 2.0}, {"seed": -1}, {"max_rounds": 0}, {"deals": "2c"}]
)
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(ConfigError, match=f"^{next(iter(wrong))} takes"):
        fast.Batch(king.Config(), **{"size": 1, **wrong})


@both_games
@pytest.mark.parametrize("size", [1, 5])
@pytest.mark.parametrize("dtype", [np.float32, np.int8, np.bool_])
def test_out_is_filled_whatever_it_held_and_nothing_beside_it_changes(game, size, dtype):
    batch = fast.Batch(game.Config(), size, seed=1)
    played(batch, 130)
    fill = batch.legal_masks if dtype is np.bool_ else batch.observations
    fresh = fill() if dtype is np.bool_ else fill(dtype=dtype)
    buffer = np.ones((3, *fresh.shape), dtype)
    middle = buffer[1]
    assert fill(out=middle) is middle
    assert np.array_equal(middle, fresh)
    assert (buffer[[0, 2]] == 1).all()


ROWS = (2, encoding.observation_size(king.Config()))


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"out": np.zeros(ROWS)}, "out takes float32 or int8, not float64"),
        ({"out": np.zeros(ROWS, ">f4")}, "out takes float32 or int8, not >f4"),
        ({"out": np.zeros(ROWS, np.int8), "dtype": "float32"}, "out takes float32, not int8"),
        ({"out": np.zeros((1, ROWS[1]), np.int8)}, r"out takes shape \(2, "),
        ({"out": np.zeros(ROWS, np.int8, order="F")}, "C-contiguous"),
        ({"out": np.frombuffer(bytes(2 * ROWS[1]), np.int8).reshape(ROWS)}, "writeable"),
        ({"out": []}, "a NumPy array, not list"),
        ({"dtype": np.float16}, "dtype takes float32 or int8, not float16"),
        ({"dtype": "small"}, "dtype takes float32 or int8, not small"),
    ],
)
def test_an_array_that_cannot_be_filled_is_refused(wrong, cause):
    with pytest.raises(ConfigError, match=cause):
        fast.Batch(king.Config(), 2).observations(**wrong)


def test_a_viewer_must_be_at_the_table():
    with pytest.raises(ConfigError, match=r"seats\[1\] takes a whole number from 0 to 3"):
        fast.Batch(king.Config(), 2).observations([0, 4])


@pytest.mark.parametrize("players", range(3, 9))
def test_int8_rows_are_the_float_rows_rounded_at_every_size_of_table(players):
    config = president.Config(players=players, exchange=(2 + players % 2, 1), rounds=2)
    batch = fast.Batch(config, 16, seed=1)
    for _ in range(40):
        rows = played(batch, 7)
        assert np.array_equal(batch.observations(dtype=np.int8), np.rint(127 * rows))
