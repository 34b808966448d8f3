import collections
import csv
import itertools
import json
import math
import random

import pytest

from cardrules import ConfigError, arena, president
from cardrules.arena._statistics import Duels
from cardrules.bots import heuristic_bot, random_bot
from examples import sueca
from tests import toy
from tests.arena.players import first, untimed


def tables(tmp_path, game, count, **options):
    bots = dict.fromkeys("abcdefg"[:count], random_bot)
    result = arena.tournament(game, bots, log=tmp_path / "a.jsonl", seed=1, **options)
    lines = (tmp_path / "a.jsonl").read_text().splitlines()
    return result, ["".join(json.loads(line)["bots"]) for line in lines]


@pytest.mark.parametrize("count", [2, 3, 4, 7])
def test_every_bot_plays_every_hand_so_equal_bots_score_alike(tmp_path, count):
    config = toy.Config(players=4, rounds=1)
    result, played = tables(tmp_path, toy, count, config=config, deals=5)
    assert result.matches == len(played) == 5 * count
    for start in range(0, len(played), count):
        assert all(len(set(seat)) == count for seat in zip(*played[start:][:count], strict=True))
    assert len({each.score.mean for each in result.standings}) == 1
    assert [each.win_rate.mean for each in result.standings] == pytest.approx([1 / 4] * count)
    assert all(each.rating.low < 0 < each.rating.high for each in result.standings)


def test_every_seating_of_a_larger_field_counts_equally(tmp_path):
    counts = collections.Counter(tables(tmp_path, toy, 4, config=toy.Config(rounds=1), deals=6)[1])
    assert counts == dict.fromkeys(map("".join, itertools.permutations("abcd", 3)), 1)


def test_a_bot_is_its_own_partner(tmp_path):
    given = {"config": sueca.Config(games=1), "partners": [(0, 2), (1, 3)], "deals": 2}
    _, played = tables(tmp_path, sueca, 3, **given)
    assert sorted(played) == ["abab", "acac", "baba", "bcbc", "caca", "cbcb"]


def test_the_best_comes_first_whatever_the_order_and_exports_hold_the_ratings():
    bots = [random_bot, heuristic_bot]
    given = {"config": president.Config(rounds=1), "deals": 12, "seed": 1}
    result = arena.tournament(president, bots, **given)
    assert untimed(result) == untimed(arena.tournament(president, bots[::-1], **given))
    best = result[0]
    assert best.name == "heuristic_bot"
    assert best.rating.low > result["random_bot"].rating.high
    assert json.loads(result.to_json())["standings"][0]["rating"]["low"] == best.rating.low
    assert float(next(csv.DictReader(result.to_csv().splitlines()))["rating"]) == best.rating.mean


def test_one_deal_gives_no_interval_and_one_bot_no_tournament():
    result = arena.tournament(toy, [first, random_bot], deals=1)
    assert json.loads(result.to_json())["standings"][0]["rating"]["low"] is None
    with pytest.raises(ConfigError, match="two different bots"):
        arena.tournament(toy, [first, first])


def ratings_of(entrants, deals):
    duels = Duels(entrants)
    for number, matches in enumerate(deals):
        duels.add(number, matches)
    return duels.ratings()


def test_ten_wins_to_one_is_400_points():
    """The added deal is a draw too, so this is 10 wins to 1."""
    strong, weak = ratings_of(2, [[((0, 1), scores)] for scores in [(1, 0)] * 9 + [(0, 0)]])
    assert (strong.mean, weak.mean) == pytest.approx((200, -200))


def test_a_clean_sweep_keeps_a_finite_rating_and_its_doubt():
    strong, _ = ratings_of(2, [[((0, 1), (1, 0))]] * 50)
    assert 0 < strong.low < strong.mean - 100 < strong.high < math.inf


@pytest.mark.parametrize("truth", [(0, 0, 0, 0), (300, 280, -280, -300, 0)])
def test_intervals_cover_the_true_ratings_though_a_deals_duels_are_not_independent(truth):
    """Scores with Gumbel noise follow the Elo model exactly. Each match is played twice."""
    rng, covered, runs = random.Random(1), 0, 60

    def deal():
        seating = tuple(rng.sample(range(len(truth)), 4))
        scores = [truth[e] * math.log(10) / 400 - math.log(rng.expovariate(1)) for e in seating]
        return [(seating, tuple(scores))] * 2

    for _ in range(runs):
        found = ratings_of(len(truth), [deal() for _ in range(100)])
        covered += sum(r.low <= true <= r.high for r, true in zip(found, truth, strict=True))
    assert 0.92 <= covered / runs / len(truth) <= 0.99
