"""The arena's mathematics: confidence intervals, a test that may stop early, and ratings.

One deal, in all its matches, is one sample.
"""

import collections
import itertools
import math
import operator
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

import attrs

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2


@attrs.frozen
class Estimate:
    """A mean with its confidence interval, which is infinite while there are too few deals."""

    mean: float
    low: float
    high: float


@attrs.frozen
class Sums:
    """All that an interval needs of its samples. It is exact, so their order cannot matter."""

    count: int = 0
    total: int | Fraction = 0
    squares: int | Fraction = 0

    @property
    def mean(self) -> Fraction:
        return Fraction(self.total) / self.count

    @property
    def scatter(self) -> Fraction:
        """The sum of squared distances from the mean."""
        return Fraction(self.squares) - self.count * self.mean**2

    def including(self, sample: int | Fraction) -> "Sums":
        """The sums with one more sample."""
        return Sums(self.count + 1, self.total + sample, self.squares + sample * sample)

    def per(self, unit: int) -> "Sums":
        """The sums as if each sample had been divided by ``unit``."""
        return Sums(self.count, Fraction(self.total) / unit, Fraction(self.squares) / unit**2)


# Intervals for a number of deals that was fixed beforehand.


def score_estimate(samples: Sums, usual_variance: Fraction) -> Estimate:
    """Student's interval, with one sample's ``usual_variance`` added to the scatter.

    Scores are discrete, so a few deals can agree by chance, which alone would claim certainty.
    """
    mean, freedom = float(samples.mean), samples.count - 1
    if not freedom:
        return Estimate(mean, -math.inf, math.inf)
    error = math.sqrt((samples.scatter + usual_variance) / freedom / samples.count)
    return _student_estimate(mean, error, freedom)


def _student_estimate(mean: float, standard_error: float, freedom: int) -> Estimate:
    """Student's t interval, whose quantile comes from the beta distribution."""
    share = _beta_quantile(2 * _TAIL, freedom / 2, 1 / 2)
    margin = standard_error * math.sqrt(freedom * (1 - share) / share)
    return Estimate(mean, mean - margin, mean + margin)


def rate_estimate(samples: Sums) -> Estimate:
    """An interval for samples from 0 to 1. Where each is 0 or 1, it is Clopper and Pearson's.

    Each bound supposes one more sample at its own extreme, so a clean sweep keeps its doubt.
    """
    low = _reweighted_mean(samples.including(0), _TAIL)
    high = _reweighted_mean(samples.including(1), 1 - _TAIL)
    return Estimate(float(samples.mean), low, high)


def _reweighted_mean(samples: Sums, chance: float) -> float:
    """A quantile of the mean under random weights, by the beta law with the same two moments."""
    mean, variance = samples.mean, samples.scatter / samples.count / (samples.count + 1)
    if not variance:
        return float(mean)
    size = mean * (1 - mean) / variance - 1
    return _beta_quantile(chance, float(mean * size), float((1 - mean) * size))


def _beta_quantile(chance: float, a: float, b: float) -> float:
    low, high = 0.0, 1.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _beta_below(middle, a, b) < chance else (low, middle)
    return (low + high) / 2


def _beta_below(x: float, a: float, b: float) -> float:
    """The regularised incomplete beta function."""
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta_tail(1 - x, b, a)
    return _beta_tail(x, a, b)


def _beta_tail(x: float, a: float, b: float) -> float:
    """The same by its continued fraction, which converges fast below the mean."""
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    value = math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / a
    upper, lower = 1.0, 0.0
    for step in itertools.count(1):
        m = step // 2
        term = x * (-(a + m) * (a + b + m) if step % 2 else m * (b - m))
        term /= (a + step - 1) * (a + step)
        upper, lower = 1 + term / upper, 1 / (1 + term * lower)
        value /= upper * lower
        if abs(upper * lower - 1) < 1e-12:
            break
    return value


# An interval that may be looked at after every deal.


_STAKES = [(stake, -math.log1p(-stake) - stake) for stake in (0.85 / 1.6**n for n in range(14))]
"""The fortune starts evenly split between these shares. For ``x >= -1``, Fan's inequality gives
``log(1 + stake * x) >= stake * x - cost * x**2``, so two running sums stand for all the samples."""
_HALVINGS = 24


def anytime_estimate(samples: Sums, bounds: tuple[float, float], confidence: float) -> Estimate:
    """A confidence sequence for samples within ``bounds``. An end not yet narrowed is infinite.

    To test whether the mean is at most ``m``, a gambler bets a share of a fortune on each sample
    being above ``m``. If it is not, no way of betting expects to gain, so by Ville's inequality the
    chance of *ever* multiplying the fortune by ``k`` is at most ``1 / k``. That holds for any
    bounded samples, however skewed. A t-test does not: it is fooled by many small gains before the
    first large loss.
    """
    mean, (least, most) = float(samples.mean), bounds
    count, scatter, goal = samples.count, float(samples.scatter), 2 / (1 - confidence)
    below, above = (_margin(count, scatter, room, goal) for room in (mean - least, most - mean))
    return Estimate(mean, mean - below, mean + above)


def _margin(count: int, scatter: float, room: float, goal: float) -> float:
    """The distance at which a mean is rejected. ``room`` is from the samples' mean to the bound."""

    def is_rejected(distance: float) -> bool:
        worst_loss = room - distance
        gains = count * distance / worst_loss
        squares = (scatter + count * distance**2) / worst_loss**2
        logs = [stake * gains - cost * squares for stake, cost in _STAKES]
        return max(logs) > 100 or sum(map(math.exp, logs)) >= goal * len(_STAKES)

    tries = (room * share for share in (1 / 2, 3 / 4, 7 / 8) if room > 0)
    near, far = 0.0, next(filter(is_rejected, tries), math.inf)
    for _ in range(_HALVINGS if far < math.inf else 0):
        middle = (near + far) / 2
        near, far = (near, middle) if is_rejected(middle) else (middle, far)
    return far


# Elo ratings.


Points: TypeAlias = Mapping[tuple[int, int], float]
"""How many duels the first entrant won against the second. A draw is half a win for each."""
Matrix: TypeAlias = list[list[float]]

_ELO = 400 / math.log(10)
"""Rating points for one unit of log odds."""
_GROUPS = 64
"""The deals are summed in so many groups, which keeps memory flat."""
_MOST_STEPS = 100


class Duels:
    """Who outscored whom, to which the Bradley-Terry model is fitted by maximum likelihood.

    A *duel* is two seats of one match that hold different bots. The duels of a deal share their
    cards, so they are not independent, and the standard errors are the cluster-robust ("sandwich")
    kind.
    """

    def __init__(self, entrants: int) -> None:
        self._entrants = entrants
        self._deals = 0
        self._groups: dict[int, dict[tuple[int, int], float]] = {}

    def add(self, deal: int, matches: Iterable[tuple[Sequence[int], Sequence[float]]]) -> None:
        """Count the duels of a deal. A match is each seat's entrant and score: the higher wins."""
        self._deals += 1
        points = self._groups.setdefault(deal % _GROUPS, collections.defaultdict(float))
        for seating, scores in matches:
            seats = zip(seating, scores, strict=True)
            for (one, score), (other, others_score) in itertools.permutations(seats, 2):
                if one != other and score >= others_score:
                    points[one, other] += 1 if score > others_score else 1 / 2

    def ratings(self) -> list[Estimate]:
        """Each entrant's rating. One deal's worth of draws is added, so that all are finite."""
        if not self._deals:
            return []
        entrants, groups = range(self._entrants), self._groups.values()
        pairs = list(itertools.permutations(entrants, 2))
        won = {pair: sum(group.get(pair, 0) for group in groups) for pair in pairs}
        drawn = sum(won.values()) / self._deals / len(pairs) or 1
        strengths, inverse = _fit({pair: won[pair] + drawn for pair in pairs}, self._entrants)
        if len(groups) == 1:
            return [Estimate(_ELO * strength, -math.inf, math.inf) for strength in strengths]
        # Each group pulls the ratings its own way, as would each added draw had it been a win.
        surpluses = [_surplus(group, strengths) for group in groups]
        for pair in itertools.combinations(entrants, 2):
            surpluses.append(_surplus({pair: 2 * drawn}, [0] * self._entrants))
        freedom = len(groups) - 1
        estimates = []
        for strength, row in zip(strengths, inverse, strict=True):
            variance = sum(_dot(row, each) ** 2 for each in surpluses) * len(groups) / freedom
            estimates.append(_student_estimate(_ELO * strength, _ELO * variance**0.5, freedom))
        return estimates


def _chance(lead: float) -> float:
    return 1 / (1 + math.exp(-lead))


def _surplus(points: Points, strengths: list[float]) -> list[float]:
    """Each entrant's wins, less those that the model expects: the likelihood's gradient."""
    surplus = [0.0] * len(strengths)
    for (winner, loser), count in points.items():
        surprise = count * _chance(strengths[loser] - strengths[winner])
        surplus[winner] += surprise
        surplus[loser] -= surprise
    return surplus


def _fit(points: Points, entrants: int) -> tuple[list[float], Matrix]:
    """By Newton's method: the strengths in log odds, and the inverse of the information matrix."""
    strengths = [0.0] * entrants
    for _ in range(_MOST_STEPS):
        # Starting from ones, not zeros, holds the mean strength at 0 and makes it invertible.
        information = [[1.0] * entrants for _ in range(entrants)]
        for (one, other), count in points.items():
            chance = _chance(strengths[one] - strengths[other])
            for row, column in itertools.product((one, other), repeat=2):
                information[row][column] += count * chance * (1 - chance) * (-1) ** (row != column)
        inverse, surplus = _inverse(information), _surplus(points, strengths)
        step = [_dot(row, surplus) for row in inverse]
        longest = max(map(abs, step))
        strengths = [now + by / max(longest, 1) for now, by in zip(strengths, step, strict=True)]
        if longest < 1e-10:
            break
    return strengths, inverse


def _dot(one: list[float], other: list[float]) -> float:
    return math.fsum(map(operator.mul, one, other))


def _inverse(matrix: Matrix) -> Matrix:
    """By Gauss-Jordan elimination. The matrix is positive definite, so no rows need swapping."""
    size = len(matrix)
    rows = [row + [float(i == j) for j in range(size)] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[x - row[i] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
