"""Under any options, a state comes back whole from a snapshot, a pickle or its own description."""

import pickle
import random

import pytest

from cardrules import king
from tests.king import variants
from tests.positions.twins import in_step, king_twins, president_twins, random_states
from tests.president.house_matches import MOVING_CARDS, any_match
from tests.sizes import seeds


def assert_comes_back(state):
    game, seats = state.game, [*range(len(state.hands)), None]
    views = [game.view(state, seat) for seat in seats]
    for again in (game.restore(game.snapshot(state)), pickle.loads(pickle.dumps(state))):
        assert (again, hash(again), again.hands) == (state, hash(state), state.hands)
        assert game.legal_actions(again) == game.legal_actions(state)
        assert [game.view(again, seat) for seat in seats] == views
        if not state.is_over:
            assert game.step(again, game.Timeout()) == game.step(state, game.Timeout())
    for seen in views:
        again = pickle.loads(pickle.dumps(seen))
        assert (again, again.hand, again.history) == (seen, seen.hand, seen.history)
        assert again.legal_actions == seen.legal_actions


def one_of_each(states, kind):
    return {kind(state): state for state in states}.values()


@pytest.mark.parametrize("seed", seeds(4, 8))
def test_president_in_every_phase_and_direction_and_after_a_fall(seed):
    def kind(state):
        return state.phase, state.clockwise, any(out.forfeited for out in state.finished)

    for state in one_of_each(any_match(seed, **MOVING_CARDS if seed % 2 else {}).states(), kind):
        assert_comes_back(state)


@pytest.mark.parametrize("seed", range(8))
def test_king_in_every_phase(seed):
    for state in one_of_each(variants.any_match(seed).states(), lambda state: state.phase):
        assert_comes_back(state)


@pytest.mark.parametrize("seed", seeds(3, 8))
def test_a_president_position_with_cards_that_move_plays_on_as_the_real_match_does(seed):
    rng, (real, twin) = random.Random(seed), president_twins(seed, **MOVING_CARDS)
    assert_comes_back(rng.choice(random_states(twin, rng)))
    real, twin = in_step(real, twin, rng)
    assert (twin.results[-1], twin.scores) == (real.results[-1], real.scores)


@pytest.mark.parametrize("seed", range(8))
def test_a_king_position_with_a_choice_leaves_the_same_contracts_to_choose(seed):
    rng = random.Random(seed)
    real, twin = king_twins(seed, variants.any_config(rng, free_order=seed % 4 > 0))
    assert (twin.contract, twin.trump) == (real.contract, real.trump)
    assert_comes_back(twin)
    real, twin = in_step(real, twin, rng)
    assert (twin.remaining, twin.previous_contracts) == (real.remaining, real.previous_contracts)
    assert king.legal_actions(twin) == king.legal_actions(real)
    assert_comes_back(twin)
