"""Choosing the contract (K22 to K24): the engine against the model, and what every match keeps."""

from collections import Counter

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules import king
from tests.king.variants import EVEN, OURS, SALAD, SPITE, TRUMPS, any_match
from tests.reference.follow import follow
from tests.reference.king import total
from tests.sizes import named

ACE = king.Terms("ace", cards={"As": 10})
"""A positive hand that can stop early."""
RARE = {
    "any options": (
        {},
        "K22 trumps are named in a fixed order",
        "K22 no trumps are named",
        "K22 a timeout names trumps",
        "K23 a festa is chosen",
        "K23 one of two equal entries is chosen",
        "K23 the last entry is chosen",
        "not_available",
        "no_trumps",
        "trump_required",
    ),
    "even shares": (
        {"free_order": True, "stop_early": True, "schedule": [*["no_king"] * 4, *[ACE] * 4]},
        "K23 the positive share is used",
        "K23 the negative share is used",
        "K23 a timeout passes over an entry",
    ),
    "uneven shares": (
        {"free_order": True, "stop_early": True, "schedule": [*["no_king"] * 3, *[ACE] * 5]},
        "K23 every entry is beyond the share",
    ),
    "trumps and duties": (
        {"schedule": [SPITE], "house_rules": OURS},
        "K22 a costly card is below a trump",
        "must_trump",
        "must_overtrump",
    ),
    "no down": (
        {"schedule": ["festa"], "allow_down": False},
        *(f"K24 no {verb} down" for verb in ("bid", "counter", "declare")),
        "K24 a timeout declares up",
    ),
}


@pytest.mark.parametrize("case", named(RARE, quick=["even shares"]))
def test_the_engine_agrees_with_the_model_and_each_rare_choice_is_reached(case):
    options, *wanted = case
    missing = set(wanted)
    for seed in range(40):
        missing -= follow(any_match(seed, **options))
        if not missing:
            break
    assert not missing


def test_the_presets_have_their_options():
    def priced(name, price, **more):
        cards = dict.fromkeys(king.terms(name).cards, price)
        return attrs.evolve(king.terms(name), cards=cards, **more)

    negatives = [
        king.Terms("no_tricks", trick=-50),
        priced("no_hearts", -30, hearts="broken"),
        priced("no_queens", -100),
        priced("no_men", -60),
        priced("no_king", -320, hearts="broken"),
        king.Terms("last_two", tricks={12: -180, 13: -180}),
    ]
    assert dict(king.PRESETS) == {
        "portuguese": king.Config(),
        "brazilian": king.Config(
            free_order=True, dealer_leads=True, allow_down=False, allow_no_trump=True
        ),
        "turkish": king.Config(
            free_order=True,
            stop_early=True,
            house_rules=OURS,
            schedule=[*(each for each in negatives for _ in range(2)), *[TRUMPS] * 8],
        ),
    }


@pytest.mark.parametrize(("name", "positives"), [("brazilian", 1), ("turkish", 2)])
def test_a_preset_follows_the_model_totals_0_and_shares_out_its_positive_hands(name, positives):
    record = any_match(0, king.PRESETS[name])
    assert "K23 the positive share is used" in follow(record)
    last = record.replay()
    choosers = [result.first_seat for result in last.results if sum(result.scores) > 0]
    assert (sum(last.scores), sorted(choosers)) == (0, sorted([0, 1, 2, 3] * positives))


@settings(max_examples=settings().max_examples // 2)
@given(
    st.lists(
        st.sampled_from([*king.Contract, SALAD, TRUMPS, SPITE, EVEN, ACE]), min_size=1, max_size=14
    ),
    st.integers(0, 3),
    st.randoms(use_true_random=True),
)
def test_a_seat_always_has_a_choice_and_any_order_totals_what_the_schedule_does(
    schedule, first_dealer, rng
):
    config = king.Config(
        schedule=schedule, free_order=True, first_dealer=first_dealer, stop_early=rng.random() < 0.5
    )
    state = king.new_game(config, seed=rng.getrandbits(32))
    while not state.is_over:
        moves = king.legal_actions(state)
        assert moves
        state = king.apply(state, rng.choice(moves))
    assert Counter(result.contract for result in state.results) == Counter(config.schedule)
    assert sum(state.scores) == sum(map(total, schedule))
