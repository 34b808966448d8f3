"""The compiled and the immutable engine, side by side."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import encoding, fast, king, president, testing
from cardrules.fast._kernels import packed
from tests.odd_rules import ODD_RULES, RICH_CONFIGS, compiled_configs, compiled_states

GAMES = 2
MAX_ROUNDS = 3


@st.composite
def matches(draw, game):
    config = draw(compiled_configs(game))
    max_cards = draw(st.sampled_from([None, 3, 6, 9])) if game is president else None
    if game is president and 3 in config.exchange:
        max_cards = None  # A short hand could lack the cards for that gift.
    deal = testing.deals(game, config, max_cards=max_cards)
    return config, [draw(deal) for _ in range(MAX_ROUNDS)], draw(st.integers(0, 2**256 - 1))


def fields(position):
    """A position's fields, less those that mean nothing at this point."""
    found = {name: position[name].tolist() for name in position.dtype.names if name != "rng"}
    if "to_give" in found:
        del found["first_moves"], found["further"]  # A kernel finds them, and the masks show them.
        found["top_seat"] *= found["pile"] > 1
        found["top"] *= found["pile"] > 1
        found["pair"] *= found["to_give"] > 0
        found["seat"] *= found["to_give"] > 0 or not found["quick"]
    return found


def play_side_by_side(game, config, deals, seed):
    """Plays each game of a batch to the end of its match and a little into the next."""
    batch = fast.Batch(config, GAMES, seed=seed, deals=deals, max_rounds=MAX_ROUNDS)
    kernels = game.parts.kernels.deal
    first = game.new_game(config, seed=0, deals=deals)
    states, overtime = [first] * GAMES, np.zeros(GAMES, int)
    rng = np.random.default_rng(seed)
    while overtime.min() < 6:
        seats, masks, viewers = (
            batch.seats,
            batch.legal_masks(),
            rng.integers(game.players(config), size=GAMES),
        )
        own, others = batch.observations(), batch.observations(viewers)
        compact = batch.observations(viewers, dtype=np.int8)
        assert np.array_equal(compact, np.rint(127 * others))
        ids = batch.random_ids()
        for i, state in enumerate(states):
            assert seats[i] in state.to_act
            assert fields(batch._games.positions[i]) == fields(
                packed(kernels.position_of(state))[0]
            )
            assert (tuple(batch.scores[i]), batch.deal_numbers[i]) == (
                state.scores,
                state.deal_number,
            )
            view = game.view(state, seats[i])
            assert np.array_equal(masks[i], encoding.legal_mask(view))
            assert np.array_equal(own[i], encoding.observation(view))
            assert np.array_equal(others[i], encoding.observation(game.view(state, viewers[i])))

        done = batch.step(ids)
        for i, state in enumerate(states):
            after = game.apply(state, encoding.action_from_id(game.view(state, seats[i]), ids[i]))
            match_ended = after.is_over or after.deal_number == MAX_ROUNDS
            assert list(done.rewards[i]) == list(np.subtract(after.scores, state.scores))
            assert done.deal_ended[i] == (len(after.results) > len(state.results))
            assert done.match_ended[i] == match_ended
            states[i] = first if match_ended else after
            overtime[i] += bool(match_ended or overtime[i])


@pytest.mark.parametrize("game", [president, king])
@given(data=st.data())
def test_a_batch_has_the_engine_s_moves_arrays_and_scores(game, data):
    play_side_by_side(game, *data.draw(matches(game)))


@pytest.mark.parametrize(
    "options",
    [
        *[{"house_rules": [rule]} for rule in ODD_RULES],
        {"house_rules": ODD_RULES[2:], "top_seat_answers": True},
        {"players": 8, "exchange": (3, 2, 1, 3), "later_opener": "opening_card"},
        {"exchange": (3, 1), "return_weakest": True, "later_opener": "president"},
        {"exchange": (), "points": (2, -5), "target_score": 2},
    ],
    ids=str,
)
def test_a_batch_follows_each_kind_of_rule_and_option_through_whole_deals(options):
    config = president.Config(rounds=2, **options)
    deals = [president.new_game(config, seed=seed).hands for seed in range(MAX_ROUNDS)]
    play_side_by_side(president, config, deals, seed=1)


@pytest.mark.parametrize("name", RICH_CONFIGS)
def test_a_batch_plays_jokers_sequences_and_rules_that_read_suits(name):
    config = RICH_CONFIGS[name]
    for seed in range(3):
        deals = [president.new_game(config, seed=9 * seed + n).hands for n in range(MAX_ROUNDS)]
        play_side_by_side(president, config, deals, seed)


@pytest.mark.parametrize("game", [president, king])
@given(data=st.data())
def test_playouts_from_any_state_share_out_the_deal_s_points(game, data):
    state = data.draw(compiled_states(game))
    scores = fast.playouts(state, 70, seed=1)
    if game is president:
        players, points = state.config.players, state.config.points
        points = range(players)[::-1] if points is None else (*points, *[0] * players)[:players]
        assert (np.sort(scores) == sorted(points)).all()
        for out in state.finished:
            assert (scores[:, out.seat] == points[out.place]).all()
    else:
        totals = dict(zip(king.Contract, (-260, -260, -200, -240, -160, -180, 325), strict=True))
        possible = [state.contract] if state.contract else state.remaining
        sums = {it.total if type(it) is king.Terms else totals[it] for it in possible}
        assert set(scores.sum(axis=1)) <= sums
