"""A batch in which bots play some seats."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from cardrules import ConfigError, encoding, fast, king, president
from cardrules.bots import SearchBot, heuristic_bot, random_bot
from tests.odd_rules import compiled_configs


def after_the_bots(state, bots):
    """The engine's state once the heuristic has played to another seat's turn, or to round 3."""
    while not state.is_over and state.deal_number < 2 and bots[state.to_act[0]]:
        view = state.game.view(state, state.to_act[0])
        id = encoding.action_id(heuristic_bot(view, random.Random(0)), view)
        state = state.game.apply(state, encoding.action_from_id(view, id))
    return state


@pytest.mark.parametrize("game", [president, king], ids=["president", "king"])
@settings(max_examples=settings.default.max_examples // 2)
@given(data=st.data(), seed=st.integers(0, 999))
def test_the_heuristic_s_seats_play_as_the_heuristic_does(game, data, seed):
    config = data.draw(compiled_configs(game, mode="classic"))
    players = game.players(config)
    yours = data.draw(st.sets(st.integers(0, players - 1), min_size=1, max_size=2))
    bots = [None if seat in yours else heuristic_bot for seat in range(players)]
    deals = [game.new_game(config, seed=seed + deal).hands for deal in range(2)]
    batch = fast.Batch(config, 1, seed=seed, deals=deals, max_rounds=2, bots=bots)
    state, paid = after_the_bots(game.new_game(config, deals=deals), bots), np.zeros(players)
    while not state.is_over and state.deal_number < 2:
        view, ids = game.view(state, state.to_act[0]), batch.random_ids()
        assert batch.seats[0] == view.seat
        assert np.array_equal(batch.observations()[0], encoding.observation(view))
        state = after_the_bots(game.apply(state, encoding.action_from_id(view, ids[0])), bots)
        paid += batch.step(ids).rewards[0]
        assert state.deal_number == 2 or tuple(paid) == state.scores


def test_in_quick_mode_the_seat_to_act_is_still_yours():
    bots = [random_bot, None, heuristic_bot, None]
    batch, seats = fast.Batch(president.Config(mode="quick"), 16, seed=1, bots=bots), set()
    for _ in range(200):
        seats.update(batch.seats.tolist())
        batch.step(batch.random_ids())
    assert seats == {1, 3}


def test_a_random_seat_draws_evenly():
    config = king.Config(schedule=["no_tricks"], first_dealer=3)
    hands = king.new_game(config, seed=0).hands
    batch = fast.Batch(config, 2000, seed=1, deals=[hands], bots=[random_bot, None, None, None])
    leads = batch.observations()[:, encoding.layout(config)["trick"]].sum(axis=0, dtype=int)
    assert np.count_nonzero(leads) == 13
    assert chisquare(leads[leads > 0]).pvalue > 1e-3


WON_AT_ONCE = ["Qh | Kc | 4c", "5c 6c | 7c 8c | 3d 4d"]


def test_a_deal_that_ends_before_your_first_turn_is_paid_at_your_first_step():
    config = president.Config(players=3, exchange=())
    batch = fast.Batch(config, 1, deals=WON_AT_ONCE, bots=[heuristic_bot, heuristic_bot, None])
    assert batch.scores.tolist() == [[2, 1, 0]]
    done = batch.step(batch.random_ids())
    assert (done.rewards.tolist(), done.deal_ended.tolist()) == ([[2, 1, 0]], [True])


def test_matches_that_never_reach_your_seat_are_refused():
    config = president.Config(players=3, rounds=1)
    with pytest.raises(ConfigError, match="before any other seat had a turn"):
        fast.Batch(config, 1, deals=WON_AT_ONCE[:1], bots=[heuristic_bot, heuristic_bot, None])


def test_the_bots_move_in_a_game_that_is_loaded():
    config = king.Config(first_dealer=3)
    batch = fast.Batch(config, 2, bots=[*[heuristic_bot] * 3, None])
    batch.load(1, king.new_game(config, seed=5))
    assert batch.state(1) == after_the_bots(king.new_game(config, seed=5), [True] * 3 + [False])


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        (heuristic_bot, "a list of 4"),
        ([None, random_bot], "a list of 4"),
        ([None, None, None, SearchBot()], "not SearchBot"),
        ([None, None, None, "heuristic"], "can seat heuristic_bot and random_bot"),
        ([random_bot] * 4, "at least one seat"),
    ],
)
def test_bots_that_cannot_be_seated_are_named(bots, cause):
    with pytest.raises(ConfigError, match=cause):
        fast.Batch(king.Config(), 1, bots=bots)
