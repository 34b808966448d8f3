"""The engine against the plain model, and the sampler against the engine, under house rules."""

import random

import pytest

from cardrules import president
from cardrules._core.house_rules import built_in_rules, rule_name
from tests.president.house_matches import any_match
from tests.president.odd_rules import ODD_RULES
from tests.reference.follow import follow

ALLOWING = ("two_beats_more", "joker_beats_all", "spade_three")
WITHOUT_EFFECTS = ("two_beats_more", "sequences_must_clear", "forbidden_finish")
NAMES = [*map(rule_name, (*built_in_rules(president.rules.Rule), *ODD_RULES))]
RARE = {
    "P24 a set of five or six",
    "P24 two jokers in a sequence",
    "P24 a joker stands for a card kept back",
    "P25 a sequence answers",
    "P26 the opening card decides a later round",
    "P27 four pairs exchange",
    "P27 the weakest cards go back",
    "P28 the target ends the match",
    "P29 a seat acts twice running",
    "P30 a forbidden finish",
    "a trick closes: rule",
    "wrong_kind",
    "suit_locked",
    "must_clear",
    "capped",
    *(f"{name} allows" for name in ALLOWING),
    *(f"{name} acts" for name in NAMES if name not in WITHOUT_EFFECTS),
}


def test_the_engine_agrees_with_the_model_and_each_rare_play_is_reached():
    missing = set(RARE)
    for seed in range(1000):
        missing -= follow(any_match(seed))
        if seed >= 60 and not missing:
            break
    assert not missing


@pytest.mark.parametrize("seed", range(30))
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
