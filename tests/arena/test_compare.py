import collections
import csv
import functools
import itertools
import json
import random

import pytest

from cardrules import ConfigError, arena, president
from cardrules.arena._statistics import Sums, anytime_estimate
from cardrules.bots import heuristic_bot, random_bot
from tests import toy
from tests.arena.players import Rarely, first

GIVEN = {"config": president.Config(rounds=1), "seed": 1}
TOY = {"config": toy.Config(rounds=1), "seed": 1}


@pytest.mark.parametrize("against", [None, first])
def test_it_stops_at_the_first_deal_at_which_the_answer_is_clear(against):
    given = {"against": against, **GIVEN}
    found = arena.compare(president, heuristic_bot, random_bot, **given)
    assert found.verdict == "better"
    assert str(found).endswith("heuristic_bot is better than random_bot.")
    assert found.difference.mean == pytest.approx(found[0].score.mean - found[1].score.mean)
    assert found.matches == found.deals * (8 if against else 2)
    sooner = arena.compare(president, random_bot, heuristic_bot, max_deals=found.deals - 1, **given)
    assert sooner.verdict == "undecided"


def test_workers_stop_at_the_same_deal_and_the_other_way_round_it_is_worse():
    found = arena.compare(president, random_bot, heuristic_bot, **GIVEN)
    assert found == arena.compare(president, random_bot, heuristic_bot, workers=2, **GIVEN)
    assert found.verdict == "worse"
    assert json.loads(found.to_json())["difference"]["high"] == found.difference.high < 0
    assert [row["verdict"] for row in csv.DictReader(found.to_csv().splitlines())] == ["worse", ""]


@pytest.mark.parametrize("against", [None, first])
def test_a_bot_is_equal_to_itself_only_within_a_margin(against):
    given = {"against": against, "max_deals": 100, **TOY}
    found = arena.compare(toy, random_bot, random_bot, **given)
    assert (found.verdict, found.deals, found.difference.mean) == ("undecided", 100, 0)
    found = arena.compare(toy, random_bot, random_bot, margin=0.5, **given)
    assert found.verdict == "equal"
    assert found.deals < 100


@pytest.mark.parametrize("odds", [1, 50])
def test_a_fault_keeps_the_comparison_so_far(odds):
    with pytest.raises(arena.BotError) as caught:
        arena.compare(toy, Rarely("raise", odds), first, **TOY)
    assert json.loads(caught.value.result.to_json())["verdict"] == "undecided"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"confidence": 95}, "confidence takes a number such as 0.95"),
        ({"confidence": 0.05}, "confidence takes"),
        ({"margin": -1}, "margin takes"),
        ({"max_deals": 0}, "max_deals takes"),
        ({"against": [first, random_bot]}, "against takes one bot, not 2"),
    ],
)
def test_a_bad_argument_is_named(given, words):
    with pytest.raises(ConfigError, match=words):
        arena.compare(toy, first, random_bot, **given)


DIFFERENCES = {
    "two outcomes": (1, lambda rng: rng.choice([-1, 1])),
    "places": (3, lambda rng: rng.randrange(4) - rng.randrange(4)),
    "mostly the same play": (1, lambda rng: rng.choice([-1, 1]) * (rng.random() < 0.05)),
    "small gains and rare losses": (9, lambda rng: -9 if rng.random() < 0.1 else 1),
}
"""Made-up differences with a mean of 0, each after its bound."""


def verdicts(bound, draw, runs, deals, confidence=0.95):
    """The sign of each run's verdict, with a look after every deal."""
    rng, signs = random.Random(1), collections.Counter()

    @functools.cache
    def sign_of(sums):
        if sums.total**2 < 2 * sums.squares:  # Too close to 0 for any test, so save the time.
            return 0
        found = anytime_estimate(sums, (-bound, bound), confidence)
        return (found.low > 0) - (found.high < 0)

    for _ in range(runs):
        looks = itertools.accumulate(
            (draw(rng) for _ in range(deals)), Sums.including, initial=Sums(0, 0, 0)
        )
        signs[next(filter(None, map(sign_of, itertools.islice(looks, 1, None))), 0)] += 1
    return signs


@pytest.mark.parametrize("kind", DIFFERENCES)
def test_equal_bots_are_told_apart_in_at_most_one_run_in_twenty(kind):
    signs = verdicts(*DIFFERENCES[kind], runs=120, deals=150)
    assert signs[1] + signs[-1] <= 120 / 20


def test_a_real_difference_is_found():
    signs = verdicts(1, lambda rng: 1 if rng.random() < 0.7 else -1, runs=40, deals=200)
    assert signs[1] >= 36
    assert not signs[-1]


def test_no_verdict_comes_before_a_fair_coin_would_be_that_rare():
    """Five heads have a chance of 1 in 32, and each side may err in only 1 run in 40."""
    assert not anytime_estimate(Sums(5, 5, 5), (-1, 1), 0.95).low > 0
    assert anytime_estimate(Sums(25, 25, 25), (-1, 1), 0.95).low > 0
    assert not anytime_estimate(Sums(25, 25, 25), (-1, 1), 1 - 2**-24).low > 0
