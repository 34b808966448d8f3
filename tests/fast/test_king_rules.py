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
from tests.fast.test_same_game import play_side_by_side
from tests.helpers import after, king_game
from tests.king import variants
from tests.king.variants import SALAD, Code

few = settings(max_examples=max(settings().max_examples // 4, 10))
in_play = testing.states(king, variants.configs()).filter(lambda state: not state.is_over)


@few
@given(variants.configs(), testing.deals(king, king.Config()), st.integers(0, 99))
def test_a_batch_has_the_engine_s_moves_arrays_and_scores(config, deal, seed):
    play_side_by_side(king, config, [deal] * 2, seed)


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


@given(variants.configs(), st.integers(0, 999), st.integers(9, 12))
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
