"""An interval that may be looked at after every sample: a confidence sequence, by betting.

To test whether the mean is at most ``m``, a gambler bets a share of a fortune on each sample being
above ``m``. If it is not, no way of betting expects to gain, so by Ville's inequality the chance of
*ever* multiplying the fortune by ``k`` is at most ``1 / k``. That holds for any bounded samples,
however skewed. A t-test does not: it is fooled by many small gains before the first large loss.
"""

import math

from cardrules.arena._intervals import Estimate, Sums

_STAKES = [(stake, -math.log1p(-stake) - stake) for stake in (0.85 / 1.6**n for n in range(14))]
"""The fortune starts evenly split between these shares. For ``x >= -1``, Fan's inequality gives
``log(1 + stake * x) >= stake * x - cost * x**2``, so two running sums stand for all the samples."""
_HALVINGS = 24


def anytime_estimate(samples: Sums, bounds: tuple[float, float], confidence: float) -> Estimate:
    """For samples within ``bounds``. An end that they do not yet narrow is infinite."""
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
