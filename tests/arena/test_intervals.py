import math
import random
from fractions import Fraction

import pytest
from scipy import special

from cardrules.arena._statistics import Sums, rate_estimate, score_estimate
from tests.sizes import deep


def sums(samples):
    exact = list(map(Fraction, samples))
    return Sums(len(exact), sum(exact), sum(x * x for x in exact))


@pytest.mark.parametrize("count", [1, 2, 7, 100, 10**6, 10**8])
@pytest.mark.parametrize("share", [0, 0.01, 0.25, 0.5, 1])
def test_wins_and_losses_give_clopper_and_pearsons_interval(count, share):
    wins = round(count * share)
    found = rate_estimate(Sums(count, Fraction(wins), Fraction(wins)))
    low = special.betaincinv(wins, count - wins + 1, 0.025) if wins else 0
    high = special.betaincinv(wins + 1, count - wins, 0.975) if wins < count else 1
    assert (found.low, found.high) == pytest.approx((low, high), rel=1e-6)
    assert found.mean == wins / count


@pytest.mark.parametrize("count", [2, 3, 10, 1000, 10**6])
def test_scores_get_students_interval(count):
    found = score_estimate(Sums(count, Fraction(0), Fraction(9 * (count - 1))), Fraction(0))
    reach = special.stdtrit(count - 1, 0.975) * 3 / math.sqrt(count)
    assert (found.low, found.high) == pytest.approx((-reach, reach), rel=1e-6)


def test_one_deal_says_nothing_of_the_score():
    found = score_estimate(sums([3]), Fraction(1))
    assert (found.low, found.mean, found.high) == (-math.inf, 3, math.inf)


@pytest.mark.parametrize("deals", [3, deep(10), deep(30)])
@pytest.mark.parametrize("chance", [0.25, 0.9, 0.98])
def test_intervals_cover_the_truth_in_small_runs(deals, chance):
    """A round of four scores 3 for a win, and here 2 otherwise. Its seats' variance is 1.25."""
    rng, runs, rates, scores = random.Random(1), 200, 0, 0
    for _ in range(runs):
        wins = [sum(rng.random() < chance for _ in range(4)) / 4 for _ in range(deals)]
        rate = rate_estimate(sums(wins))
        score = score_estimate(sums([2 + each for each in wins]), Fraction(5, 16))
        rates += rate.low <= chance <= rate.high
        scores += score.low <= 2 + chance <= score.high
    assert min(rates, scores) >= 0.95 * runs
