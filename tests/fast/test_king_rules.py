"""The kernels read the engine's tables, so they agree with it under any rules and terms."""

import random

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules import DECK, ConfigError, bots, encoding, fast, king, testing
from cardrules.bots import _interpreted
from cardrules.fast._simulator import Simulator
from cardrules.king import rules
from cardrules.king._parts.frameworks import limits
from tests.bots.test_king_judgement import ALL_LOW, dealt
from tests.fast.test_batch_states import assert_shows
from tests.fast.test_same_game import play_side_by_side
from tests.helpers import after, king_game
from tests.king import variants
from tests.king.variants import SALAD, TRUMPS, Code

few = settings(max_examples=max(settings().max_examples // 4, 10))
configs = variants.configs(choosing=True)
in_play = testing.states(king, configs).filter(lambda state: not state.is_over)


@few
@given(configs, testing.deals(king, king.Config()), st.integers(0, 99))
def test_a_batch_has_the_engine_s_moves_arrays_and_scores(config, deal, seed):
    play_side_by_side(king, config, [deal] * 2, seed)


@pytest.mark.parametrize(
    "config",
    [*king.PRESETS.values(), *[variants.any_config(random.Random(seed)) for seed in range(6)]],
    ids=[*king.PRESETS, *map(str, range(6))],
)
def test_k23_a_batch_keeps_the_pool_and_the_shares_through_a_whole_match(config):
    deals = [king.new_game(config, seed=seed).hands for seed in range(len(config.schedule))]
    batch, state = fast.Batch(config, 1, seed=0, deals=deals), king.new_game(config, deals=deals)
    while not state.is_over:
        if state.phase != "play" or len(state.history) < 3:
            assert_shows(batch, 0, state)
            assert batch.state(0).previous_contracts == state.previous_contracts
        ids = batch.random_ids()
        state = king.apply(state, encoding.action_from_id(king.view(state, batch.seats[0]), ids[0]))
        batch.step(ids)
    assert_shows(batch, 0, king.new_game(config, deals=deals))


def test_k23_the_longest_free_order_that_is_served_uses_each_entry_once():
    schedule = [king.Terms(f"hand_{n}", trick=-n) for n in range(1, 64)]
    batch = fast.Batch(king.Config(schedule=schedule, free_order=True), 1, seed=0)
    for _ in range(62 * 53 + 1):
        batch.step(batch.random_ids())
    last = batch.state(0)
    assert {*last.previous_contracts, last.contract} == set(schedule)


def test_k23_a_search_values_a_choice_at_its_score_less_its_par():
    """These cards take hardly a trick, and a seat usually takes 3.25 of the 13."""
    config = king.Config(schedule=[king.Terms("dear", trick=-100)], free_order=True)
    view, rng = king.view(dealt(config, ALL_LOW), 1), random.Random(0)
    [scores] = bots.mean_scores(view, rng, simulations=200).values()
    [found] = bots.SearchBot(simulations=200).analyse(view, rng)
    assert -25 < scores[1] <= 0
    assert found.value == pytest.approx(325, abs=50)


@few
@given(in_play)
def test_compiled_simulations_are_the_heuristic_s_own_games(state):
    view, rng = king.view(state, state.to_act[0]), random.Random(0)
    moves = view.legal_actions[-2:]
    rows = Simulator(view, rng).scores([state._hands], moves)[:, 0].tolist()
    ends = [
        _interpreted.played_out(bots.heuristic_bot, state, move.seat, move, rng) for move in moves
    ]
    assert rows == [list(end.results[-1].scores) for end in ends]


def endings(state):
    """The chance of each way that random play can score the hand."""
    if state.results:
        return {state.results[0].scores: 1}
    moves, chances = king.legal_actions(state), {}
    for move in moves:
        for scores, chance in endings(king.apply(state, move)).items():
            chances[scores] = chances.get(scores, 0) + chance / len(moves)
    return chances


@few
@given(configs, st.integers(0, 999), st.integers(9, 12))
def test_playouts_end_a_hand_as_often_in_each_way_as_the_engine(config, seed, left):
    config = attrs.evolve(config, schedule=config.schedule[:1], stop_early=False)
    state, rng = king.new_game(config, seed=seed), random.Random(seed)
    while sum(map(len, state.hands)) > left:
        state = king.apply(state, rng.choice(king.legal_actions(state)))
    rows, counts = np.unique(fast.playouts(state, 4000, seed=0), axis=0, return_counts=True)
    found, expected = dict(zip(map(tuple, rows), counts / 4000, strict=True)), endings(state)
    assert found.keys() <= expected.keys()
    assert max(abs(found.get(scores, 0) - expected[scores]) for scores in expected) < 0.045


@attrs.frozen
class LowestCard(rules.Rule):
    """A demand for each card in turn, which leaves no choice."""

    def demands(self, trick):
        return [rules.Demand(card, Code.MUST_HEAD, "Play low.") for card in DECK]


@attrs.frozen
class Fussy(rules.Rule):
    def demands(self, trick):
        return [rules.Demand("2c", Code.MUST_HEAD, "Play it.")] * 40 * len(trick.fallen)


def test_a_rule_with_many_demands_runs_compiled():
    start = king.new_game(king.Config(schedule=[SALAD], house_rules=[LowestCard()]), seed=3)
    assert (fast.playouts(start, 100) == after(start, *["timeout"] * 52).scores).all()


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (king.Config(schedule=[king.Terms("dear", trick=10**9)]), "the terms dear"),
        (king.Config(house_rules=[Fussy()]), "with fussy"),
        (king.Config(schedule=["no_men"] * 64, free_order=True), "63 .* free_order"),
        (
            king.Config(schedule=[attrs.evolve(TRUMPS, name=f"t{n}") for n in range(16)]),
            "63 choices",
        ),
    ],
)
def test_what_the_kernels_cannot_serve_is_refused_by_name_and_searched_in_python(config, cause):
    state = king.new_game(config, seed=0)
    for call in (lambda: fast.playouts(state, 1), lambda: fast.Batch(config, 1)):
        with pytest.raises(ConfigError, match=cause):
            call()
    view = king.view(after(state, *["timeout"] * 44), 1)
    view = king.view(after(state, *["timeout"] * 44), view.to_act[0])
    assert bots.SearchBot(simulations=4)(view, random.Random(0)) in view.legal_actions


def test_only_a_schedule_with_terms_adds_to_the_observation():
    usual = encoding.layout(king.Config())
    assert encoding.layout(king.Config(house_rules=variants.RULES)) == usual
    state = after(king_game(SALAD), *["timeout"] * 52)
    layout, array = encoding.layout(state.config), encoding.observation(king.view(state, 1))
    assert list(layout.items())[: len(usual)] == list(usual.items())
    assert array[layout["trick_prices"]] == pytest.approx([-5 / 80] * 12 + [-45 / 80])
    assert array[layout["card_prices"]][[0, 10, 37]] == pytest.approx([0, -20 / 80, -1])
    assert array[layout["points"]] == pytest.approx([-265 / 1625, 0, 0, 0])
    assert list(array[layout["taken"]]) == [1, 0, 0, 0]


def test_the_environments_limits_follow_prices_of_either_sign():
    found = limits(king.Config(schedule=[king.Terms("both", cards={"Qs": -13, "Jd": 10})] * 2))
    assert (found.least, found.most, found.total) == (-26, 20, -6)
