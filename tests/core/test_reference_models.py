"""Each engine against a naive model of its rules, action by action."""

import contextlib

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from cardrules import king, president, testing
from tests.helpers import NO_HOUSE_RULES
from tests.king.variants import OURS
from tests.reference.follow import MODELS, follow
from tests.sizes import named


@pytest.mark.parametrize("game", [president, king], ids=MODELS)
@given(data=st.data())
def test_the_engine_agrees_with_the_model_over_all_options(game, data):
    follow(data.draw(testing.records(game)))


@pytest.mark.parametrize("game", [president, king], ids=MODELS)
@settings(max_examples=settings().max_examples // 10)
@given(data=st.data())
def test_the_engine_agrees_with_the_model_in_a_default_match(game, data):
    follow(data.draw(testing.records(game, game.Config())))


def source_configs(**options):
    return testing.configs(president, **NO_HOUSE_RULES, **options)


DUTY_CODES = ("must_trump", "must_overtrump", "must_shed", "must_drop")
CHOICE_CODES = ("not_available", "share_used", "no_trumps", "no_down")
RARE = {
    "classic": (
        president,
        source_configs(mode="classic", skip_on_match=True, allow_equal=True, rounds=2),
        "P7 a play brings a passer back",
        "P9 the winner has no cards left",
        "P11 a bound seat passes",
        "P11 a skip closes the trick",
        "P12 four are gathered over several plays",
        "P21 a timeout in the exchange",
        *(f"a trick closes: {reason}" for reason in ("unbeaten", "four", "strongest")),
        *(set(president.Refusal) - {"wrong_kind", "must_play"}),
    ),
    "quick": (
        president,
        source_configs(mode="quick", rounds=None, players=st.integers(3, 4)),
        "P18 end",
        "P19 a seat beats its own play",
        "P22 a timeout opens for a later seat",
        *(f"a trick closes: {reason}" for reason in president.CloseReason if reason != "rule"),
    ),
    "revolution": (
        president,
        source_configs(
            players=st.integers(3, 4),
            revolution=True,
            strongest_closes=True,
            four_closes=False,
            finish_on_two_penalty=True,
            rounds=3,
        ),
        "P10 a second four restores the order",
        "P13 the 3 closes",
        "P13 a four closes by the order before it",
        "P15 in a revolution",
        "P17 a round ends in a revolution",
        "P21 a timeout opens in a revolution",
        "a shared win",
    ),
    "twos": (
        president,
        source_configs(players=8, finish_on_two_penalty=True, strongest_closes=False),
        "P15 a second seat finishes on a 2",
    ),
    "stop_early": (
        king,
        testing.configs(king, schedule=["no_hearts", "no_queens", "no_men"], stop_early=True),
        *(f"K8 no_{things} stops early" for things in ("hearts", "queens", "men")),
    ),
    "no_king": (
        king,
        testing.configs(
            king, schedule=["no_king"] * 4, stop_early=True, king_forced_on_hearts=True
        ),
        "K6 a hand of hearts leads",
        "K7 a void forces it",
        "K7 a heart lead forces the king",
        "K8 no_king stops early",
        "no_heart_lead",
        "must_play_king",
    ),
    "festa": (
        king,
        testing.configs(king, schedule=["festa"] * 4, max_bid=st.sampled_from([3, 6])),
        "K5 a trump is overtrumped",
        "K11 equalled in the other direction",
        "K11 the right has moved on",
        "K12 nobody bids",
        *(
            f"K12 {word} in {phase}"
            for word in ("accept", "refuse")
            for phase in ("offer", "counter")
        ),
        "K14 up with no trumps",
        *(f"K15 {fate} and played {way}" for fate in ("sold", "kept") for way in ("up", "down")),
        *(f"K16 a timeout in {phase}" for phase in king.Phase if phase not in ("choose", "over")),
        *(set(king.Refusal) - {"no_heart_lead", "must_play_king", *DUTY_CODES, *CHOICE_CODES}),
    ),
    "duties": (
        king,
        testing.configs(king, schedule=["no_men", "festa"], house_rules=OURS, max_bid=1),
        *DUTY_CODES,
    ),
}


@pytest.mark.parametrize("case", named(RARE, quick=["classic", "no_king", "duties"]))
def test_the_strategies_reach_the_rare_rules_and_the_engine_agrees_there(case):
    game, configs, *rules = case
    missing = set(rules)

    def completes_the_list(record):
        missing.difference_update(follow(record))
        return not missing

    with contextlib.suppress(NoSuchExample):
        limits = settings(max_examples=1000, phases=[Phase.generate])
        find(testing.records(game, configs).map(completes_the_list), bool, settings=limits)
    assert not missing
