"""The engine against the plain model, and the sampler against the engine, under house rules."""

import random

import pytest

from cardrules import Record, president
from cardrules._core.house_rules import rule_name
from cardrules.president import rules
from tests.president.house_matches import any_match
from tests.president.odd_rules import ODD_RULES
from tests.reference.follow import follow

WILD = {"players": 3, "mode": "classic", "jokers": 2, "wild_jokers": True, "sequences": True}
RARE = {
    "any options": (
        {},
        "P25 a sequence answers",
        "P26 the opening card decides a later round",
        "P27 the weakest cards go back",
        "P28 the target ends the match",
        "P29 a seat acts twice running",
        "P30 a forbidden finish",
        "a trick closes: rule",
        "suit_locked",
        "capped",
        "two_beats_more allows",
        "joker_beats_all allows",
        *(f"{name} acts" for name in ("rank_closes", "rank_reverses", "match_skips", "suit_lock")),
        *(f"{rule_name(rule)} acts" for rule in ODD_RULES),
    ),
    "sequences": (
        WILD | {"house_rules": [rules.SequenceRevolution(4), rules.SequencesMustClear()]},
        "P24 two jokers in a sequence",
        "P24 a joker stands for a card kept back",
        "wrong_kind",
        "must_clear",
        "sequence_revolution acts",
    ),
    "lone jokers": (
        WILD
        | {"wild_jokers": False, "strongest_closes": False, "house_rules": [rules.SpadeThree()]},
        "spade_three allows",
        "spade_three acts",
    ),
    "eight players": (
        {"players": 8, "mode": "classic", "exchange": (3, 2, 1, 1), "target_score": None},
        "P27 four pairs exchange",
    ),
}


@pytest.mark.parametrize("name", RARE)
def test_the_engine_agrees_with_the_model_and_each_rare_play_is_reached(name):
    options, *wanted = RARE[name]
    missing = set(wanted)
    for seed in range(60):
        missing -= follow(any_match(seed, **options))
        if not missing and (options or seed >= 20):
            break
    assert not missing


def test_the_engine_agrees_with_the_model_on_a_set_of_six():
    config = president.Config(players=3, jokers=2, four_closes=False)
    record = Record.start(president, config, deals=["9c 9d 9h 9s Xr Xb 3c | 4c | 5c"], seed=0)
    record = record.appended(president.Play(0, "9c 9d 9h 9s Xr Xb"))
    assert "P24 a set of five or six" in follow(record)
    assert record.replay().revolution


@pytest.mark.parametrize("seed", range(20))
def test_a_sample_has_the_view_that_it_was_drawn_from_and_replays_legally(seed):
    rng, states = random.Random(seed), list(any_match(seed).states())
    exchanging = [state for state in states if state.to_give]
    for state in [*rng.sample(states, 4), *exchanging[:2], states[-1]]:
        seen = president.view(state, rng.choice([None, *range(state.config.players)]))
        for _ in range(2):
            world = president.sample(seen, rng)
            assert president.view(world, seen.seat) == seen
            again = president.restore(president.snapshot(world))
            assert (again, president.view(again, seen.seat)) == (world, seen)
            assert again.hands == world.hands


@pytest.mark.parametrize("seed", range(10))
def test_distinct_moves_are_the_first_of_each_key(seed):
    for state in any_match(seed).states():
        firsts = {}
        for move in president.legal_actions(state):
            firsts.setdefault(president.action_key(move, state.config), move)
        assert president.legal_actions(state, distinct=True) == tuple(firsts.values())
