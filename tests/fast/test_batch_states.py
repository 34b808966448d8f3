"""Games that leave a batch as states, and states that enter one."""

import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from cardrules import ConfigError, encoding, fast, king, president
from cardrules.bots import heuristic_bot
from tests.odd_rules import compiled_configs, compiled_states

both_games = pytest.mark.parametrize("game", [president, king], ids=["president", "king"])


def assert_shows(batch, index, state):
    """The batch gives for one game what ``encoding`` and the heuristic give for the state."""
    view = state.game.view(state, batch.seats[index])
    assert view.seat in state.to_act
    assert np.array_equal(batch.legal_masks()[index], encoding.legal_mask(view))
    advice = encoding.action_id(heuristic_bot(view, random.Random(0)), view)
    assert batch.heuristic_ids()[index] == advice
    assert tuple(batch.scores[index]) == state.scores
    assert batch.deal_numbers[index] == state.deal_number
    for seat in range(len(state.scores)):
        row = batch.observations(np.full(len(batch), seat))[index]
        assert np.array_equal(row, encoding.observation(state.game.view(state, seat)))


def follow_to_the_deal_s_end(state, seed):
    game, batch = state.game, fast.Batch(state.config, 2, seed=seed, max_rounds=10**6)
    for _ in range(seed % 90):  # So that the game has something to forget.
        batch.step(batch.random_ids())
    other = batch.state(0)
    batch.load(1, state)
    assert batch.state(0) == other
    for step in range(1000):
        if step % 8 == 0:
            assert batch.state(1) == state
            assert_shows(batch, 1, state)
        ids, before = batch.random_ids(), state
        view = game.view(state, batch.seats[1])
        state, done = game.apply(state, encoding.action_from_id(view, ids[1])), batch.step(ids)
        assert list(done.rewards[1]) == list(np.subtract(state.scores, before.scores))
        assert done.match_ended[1] == state.is_over
        if done.deal_ended[1]:
            break
    assert len(state.results) == len(before.results) + 1
    if not state.is_over:
        following = batch.state(1)
        assert (following.scores, following.deal_number) == (state.scores, state.deal_number)
        assert_shows(batch, 1, following)


@both_games
@settings(max_examples=settings.default.max_examples // 2)
@given(data=st.data(), seed=st.integers(0, 999))
def test_a_loaded_state_plays_on_as_it_does_in_the_engine(game, data, seed):
    follow_to_the_deal_s_end(data.draw(compiled_states(game)), seed)


@pytest.mark.parametrize(
    "state",
    [
        president.position(president.Config(players=3), "8c 2h 5d | 4d 4h | 4s Ks 9c", opener=2),
        president.position(
            president.Config(
                mode="quick", target_score=9, revolution=True, finish_on_two_penalty=True
            ),
            "8c 2h | | 4s Ks | 5c 5d 6h",
            deal_number=2,
            scores=[8, -500, 0, 1],
            finished=[1],
            penalised=[1],
            revolution=True,
        ),
        president.position(
            president.Config(players=3), "8c 2h | 4s Ks | 9d", deal_number=1, ranking=[1, 2, 0]
        ),
        king.position(king.Config(), "Kh 2c | Ah 3c | 2h 4c | 3h 5c", deal_number=4, leader=2),
        king.position(
            king.Config(), "Kh 2c | Ah 3c | 2h 4c | 3h 5c", taken=[5, 3, 2, 1], scores=[9999] * 4
        ),
        king.position(
            king.Config(schedule=["festa"] * 2, first_dealer=3),
            "Kh 2c | Ah 3d | 2h 4c | 3h 5s",
            declaration="0 declare up spades lead 1",
        ),
    ],
    ids=range(6),
)
def test_a_position_can_be_loaded(state):
    follow_to_the_deal_s_end(state, seed=70)


@both_games
@settings(max_examples=settings.default.max_examples // 2)
@given(data=st.data(), steps=st.lists(st.integers(0, 120), min_size=2, max_size=4))
def test_a_game_that_is_taken_out_is_the_batch_s_game(game, data, steps):
    batch = fast.Batch(data.draw(compiled_configs(game)), 2, seed=steps[0], max_rounds=3)
    for count in steps:
        for _ in range(count):
            batch.step(batch.random_ids())
        state = batch.state(1)
        assert_shows(batch, 1, state)
        assert cardrules.from_json(cardrules.to_json(state), rules=rules_of(state)) == state


def rules_of(state):
    kinds = {type(rule) for rule in state.config.house_rules}
    return [kind for kind in kinds if kind.__module__.startswith("tests.")]


@pytest.mark.parametrize(
    "config", [president.Config(rounds=2), king.Config(schedule=["festa"])], ids=str
)
def test_every_phase_goes_out_and_comes_back(config):
    batch, twin, phases = fast.Batch(config, 6, seed=3), fast.Batch(config, 1), set()
    for _ in range(130):
        for index in range(len(batch)):
            mask = batch.legal_masks()[index]
            if mask[53:].any() or not phases:  # The ids from 53 are calls and gifts.
                twin.load(0, state := batch.state(index))
                assert_shows(twin, 0, state)
                assert np.array_equal(twin.observations()[0], batch.observations()[index])
                phases.add(state.phase)
        batch.step(batch.random_ids())
    unserved = {"hand_on", "discard", "choose"}
    assert {*map(str, phases), "play", "over"} == set(type(state.phase)) - unserved


def test_a_state_that_is_taken_out_keeps_the_fixed_deals_but_no_earlier_results():
    deals = ["2c | 4c | 3c", "5c 6c | 7c 8c | 3d 4d", "9c Tc | Jc Qc | 3d 4d"]
    batch = fast.Batch(president.Config(players=3, exchange=()), 1, deals=deals)
    while not (done := batch.step(batch.random_ids())).deal_ended[0]:
        pass
    state = batch.state(0)
    assert (state.deal_number, state.scores, tuple(state.results)) == (1, (*done.rewards[0],), ())
    while state.deal_number == 1:
        state = president.apply(state, president.legal_actions(state)[0])
    assert state.hands == president.new_game(state.config, deals=deals[2:]).hands


def test_what_cannot_be_loaded_is_named_and_changes_nothing():
    config = president.Config(rounds=None)
    batch, first = fast.Batch(config, 2, max_rounds=3), president.new_game(config)
    before = pickle.dumps(batch)
    for index, state, error, cause in [
        (2, first, ConfigError, "game takes a whole number from 0 to 1"),
        (0, king.new_game(), TypeError, "president.State"),
        (0, president.new_game(president.Config(players=5)), ConfigError, "players=5"),
        (0, president.apply(first, president.End()), ConfigError, "is over"),
        (0, president.position(config, "3c|4c|5c|6c", deal_number=3), ConfigError, "max_rounds"),
    ]:
        with pytest.raises(error, match=cause):
            batch.load(index, state)
    assert pickle.dumps(batch) == before
