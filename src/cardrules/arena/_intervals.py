"""95% confidence intervals from running sums. One deal, in all its matches, is one sample."""

import itertools
import math
from fractions import Fraction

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
    """All that an interval needs of its samples. Exact, so their order cannot matter."""

    count: int
    total: Fraction
    squares: Fraction

    @property
    def mean(self) -> Fraction:
        return self.total / self.count

    @property
    def scatter(self) -> Fraction:
        """The sum of squared distances from the mean."""
        return self.squares - self.total * self.mean

    def including(self, sample: int) -> "Sums":
        return Sums(self.count + 1, self.total + sample, self.squares + sample * sample)


def score_estimate(samples: Sums, usual_variance: Fraction) -> Estimate:
    """Student's interval, with one sample's ``usual_variance`` added to the scatter.

    Scores are discrete, so a few deals can agree by chance, which alone would claim certainty.
    """
    mean, freedom = float(samples.mean), samples.count - 1
    if not freedom:
        return Estimate(mean, -math.inf, math.inf)
    error = math.sqrt((samples.scatter + usual_variance) / freedom / samples.count)
    return student_estimate(mean, error, freedom)


def student_estimate(mean: float, standard_error: float, freedom: int) -> Estimate:
    share = _beta_quantile(2 * _TAIL, freedom / 2, 1 / 2)
    margin = standard_error * math.sqrt(freedom * (1 - share) / share)
    return Estimate(mean, mean - margin, mean + margin)


def rate_estimate(samples: Sums) -> Estimate:
    """For samples from 0 to 1. Where each is 0 or 1, this is Clopper and Pearson's interval.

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
    """By its continued fraction, which converges fast below the mean."""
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
