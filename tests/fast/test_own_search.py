"""What a search or a learner of one's own needs: sparse ids, hands, worlds and rollouts."""

import random

import attrs
import numba
import numpy as np
import pytest

from cardrules import DECK, JOKERS, ConfigError, encoding, fast, king, president
from cardrules.bots import heuristic_bot
from tests import toy

UECDA = attrs.evolve(president.PRESETS["uecda"], rounds=2)
CONFIGS = [
    UECDA,
    president.PRESETS["tycoon"],
    president.Config(players=3, mode="quick", ace_high=True, hand_size=6),
    king.Config(schedule=["festa", "no_king"]),
    king.PRESETS["turkish"],
]


def game_of(config):
    return president if isinstance(config, president.Config) else king


def played(config, moves, seed=1):
    game, rng = game_of(config), random.Random(seed)
    state = game.new_game(config, seed=seed)
    for _ in range(moves):
        state = game.apply(state, rng.choice(game.legal_actions(state)))
    return state


def cards_in_order(config):
    if game_of(config) is king:
        return DECK
    return president.by_strength(DECK, ace_high=config.ace_high) + JOKERS[: config.jokers]


@pytest.mark.parametrize("config", CONFIGS)
def test_the_legal_ids_are_the_masks_and_the_hands_are_the_states(config):
    batch, cards = fast.Batch(config, 6, seed=1), np.array(cards_in_order(config), object)
    for step in range(300):
        assert np.array_equal(batch.legal_ids(), np.nonzero(batch.legal_masks()))
        if step % 20 == 0:
            hands = [set(cards[held]) for held in batch.hands()[step % 6]]
            assert hands == list(map(set, batch.state(step % 6).hands))
        batch.step(batch.random_ids())


@pytest.mark.parametrize("config", CONFIGS)
def test_the_worlds_of_a_view_differ_only_in_what_it_hides(config):
    game, state = game_of(config), played(config, 9)
    view = game.view(state, state.to_act[-1])
    batch = fast.Batch.from_view(view, 20, seed=3)
    assert (batch.seats == view.seat).all()
    assert (batch.observations() == encoding.observation(view)).all()
    assert (batch.legal_masks() == encoding.legal_mask(view)).all()
    assert len({hands.tobytes() for hands in batch.hands()}) > 10
    assert game.view(batch.state(19), view.seat) == view
    other_world = game.sample(view, random.Random(0))
    twin = fast.Batch.from_view(game.view(other_world, view.seat), 20, seed=3)
    for _ in range(150):
        assert np.array_equal(twin.hands(), batch.hands())
        twin.step(twin.random_ids())
        batch.step(batch.random_ids())


def test_a_view_need_not_be_of_the_seat_to_act_nor_of_an_early_round():
    config = president.Config(players=3, rounds=None, hand_size=3)
    state = president.new_game(config, seed=1)
    while state.deal_number < 12:
        state = president.apply(state, president.legal_actions(state)[0])
    for seat in (None, (state.to_act[0] + 1) % 3):
        batch = fast.Batch.from_view(president.view(state, seat), 2)
        assert batch.seats.tolist() == [state.to_act[0]] * 2
        assert batch.scores.tolist() == [list(state.scores)] * 2


def test_what_has_no_worlds_is_refused():
    state = president.new_game(seed=1)
    with pytest.raises(TypeError, match="a view"):
        fast.Batch.from_view(state, 2)
    with pytest.raises(TypeError, match="toy is not one"):
        fast.Batch.from_view(toy.view(toy.new_game(seed=1), 0), 2)
    with pytest.raises(ConfigError, match="games"):
        fast.Batch.from_view(president.view(state, 0), 0)
    over = president.apply(state, president.Abandon())
    with pytest.raises(ConfigError, match="is over"):
        fast.Batch.from_view(president.view(over, 0), 2)


def scores_by(bot, state):
    game, deals = state.game, len(state.results)
    while len(state.results) == deals:
        state = game.apply(state, bot(game.view(state, state.to_act[0]), random.Random(0)))
    return list(state.results[-1].scores)


@pytest.mark.parametrize("config", [UECDA, king.Config(schedule=["festa"])])
@pytest.mark.parametrize("moves", [0, 15])
def test_playouts_by_the_heuristic_end_as_the_bot_does_in_the_engine(config, moves):
    state = played(config, moves)
    rows = fast.playouts(state, 2, rollout=heuristic_bot)
    assert rows.tolist() == [scores_by(heuristic_bot, state)] * 2


def test_in_quick_mode_the_heuristic_s_games_differ_by_who_is_drawn():
    state = president.new_game(president.Config(mode="quick"), seed=1)
    rows = fast.playouts(state, 600, seed=1, rollout=heuristic_bot)
    assert len(np.unique(rows, axis=0)) > 1
    assert np.array_equal(fast.playouts(state, 600, seed=1, threads=2, rollout=heuristic_bot), rows)


@numba.njit
def lowest_or_highest(turn):
    """By the toss of a coin. Where there are trumps it breaks the rules."""
    ids = [id for id in range(52) if turn.legal >> id & 1]
    return 99 if turn.trumps else ids[-(turn.random % 2)]


def test_a_policy_draws_each_game_s_first_move_anew_and_is_checked():
    config = king.Config(schedule=["no_queens"])
    state = king.position(config, "2c As | 3c 4h | 2d Qs | 3d 5h", leader=0)
    rows = fast.playouts(state, 400, seed=1, rollout=lowest_or_highest)
    # Seat 0 takes the queen only if it leads the ace.
    assert 160 < np.count_nonzero(rows[:, 0]) < 240
    state = king.new_game(king.PRESETS["turkish"], seed=1)
    trumps = king.apply(state, king.Choose(state.to_act[0], "trumps", "hearts"))
    with pytest.raises(ValueError, match="lowest_or_highest returned an id"):
        fast.playouts(trumps, 1, rollout=lowest_or_highest)


def test_a_rollout_that_cannot_be_compiled_is_refused():
    with pytest.raises(ConfigError, match="scores_by cannot be their rollout"):
        fast.playouts(king.new_game(seed=1), 1, rollout=scores_by)
    with pytest.raises(ConfigError, match="no room for jokers"):
        fast.playouts(president.new_game(UECDA, seed=1), 1, rollout=lowest_or_highest)
