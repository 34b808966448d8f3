import random

import numba
import pytest

from cardrules import ConfigError, king, president
from cardrules.bots import SearchBot, heuristic_bot, mean_scores, random_bot
from tests import toy
from tests.helpers import after


@numba.njit
def highest_id(turn):
    """In President it passes whenever it may. For seat 5 it returns an illegal id."""
    if turn.hand & turn.unseen or turn.seat == 5:
        return 63
    move = 52
    while not (turn.legal >> move) & 1:
        move -= 1
    return move


def means(state, **options):
    view = state.game.view(state, state.to_act[0])
    found = mean_scores(view, random.Random(0), **options)
    assert tuple(found) == view.legal_actions
    return {str(move): scores for move, scores in found.items()}


@pytest.mark.parametrize("rollout", [heuristic_bot, random_bot])
def test_a_move_that_ends_the_deal_scores_that_deal_and_not_the_next(rollout):
    state = king.position(king.Config(), "2c | 3c | 4c | Ac", leader=0)
    state = after(state, "0 play 2c", "1 play 3c", "2 play 4c")
    assert means(state, rollout=rollout) == {"3 play Ac": (0, 0, 0, -20)}
    state = president.position(president.Config(players=3), "9c 9d | 4c | ", finished=[2])
    assert means(state, rollout=rollout)["0 play 9c 9d"] == (1, 0, 2)


def test_the_hidden_cards_are_guessed_evenly():
    state = king.position(king.Config(), "2c | 3c | 4c | Ac", leader=0)
    scores = means(state, simulations=6000)["0 play 2c"]
    assert scores == pytest.approx((0, -20 / 3, -20 / 3, -20 / 3), abs=0.7)


def test_random_rollouts_draw_evenly():
    """Seat 1 goes out on the 3 half the time. Otherwise it passes, and seat 0 leads its last."""
    state = president.position(president.Config(players=3), "3c 4c | 9c | ", finished=[2])
    scores = means(state, rollout=random_bot, simulations=4000)["0 play 3c"]
    assert scores == pytest.approx((0.5, 0.5, 2), abs=0.04)


def test_a_compiled_policy_plays_every_seat():
    state = president.position(president.Config(players=3), "3c 4c | 9c | Tc")
    assert means(state)["0 play 3c"][0] == 0
    assert means(state, rollout=highest_id)["0 play 3c"][0] == 2
    bot = SearchBot(simulations=20, rollout=highest_id)
    assert [each.value for each in bot.analyse(president.view(state, 0), random.Random(0))] == [
        4,
        4,
    ]
    with pytest.raises(ValueError, match="highest_id returned an id that is not"):
        means(president.new_game(president.Config(players=6), seed=1), rollout=highest_id)


def test_what_cannot_be_compiled_is_refused_by_name():
    state = president.new_game(seed=1)
    with pytest.raises(ConfigError, match="not <lambda>"):
        means(state, rollout=lambda view, rng: view.legal_actions[0])
    with pytest.raises(ConfigError, match="must return an action id"):
        means(state, rollout=numba.njit(lambda turn: 0.5))
    with pytest.raises(ConfigError, match="simulations takes"):
        means(state, simulations=0)
    with pytest.raises(ConfigError, match="jokers"):
        means(
            president.new_game(president.Config(jokers=1), seed=1), rollout=numba.njit(lambda _: 0)
        )
    with pytest.raises(TypeError, match="toy is not one"):
        mean_scores(toy.view(toy.new_game(), 0), random.Random(0))
