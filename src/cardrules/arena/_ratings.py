"""Elo ratings, from who outscored whom: the Bradley-Terry model, fitted by maximum likelihood.

A *duel* is two seats of one match that hold different bots. The duels of a deal share their cards,
so they are not independent, and the standard errors are the cluster-robust ("sandwich") kind.
"""

import collections
import itertools
import math
import operator
from collections.abc import Mapping
from typing import TypeAlias

from cardrules.arena._batch import Deal
from cardrules.arena._intervals import Estimate, student_estimate

Points: TypeAlias = Mapping[tuple[int, int], float]
"""How many duels the first entrant won against the second. A draw is half a win for each."""
Matrix: TypeAlias = list[list[float]]

_ELO = 400 / math.log(10)
"""Rating points for one unit of log odds."""
_GROUPS = 64
"""The deals are summed in so many groups, which keeps memory flat."""
_MOST_STEPS = 100


class Duels:
    def __init__(self, entrants: int) -> None:
        self._entrants = entrants
        self._deals = 0
        self._groups: dict[int, dict[tuple[int, int], float]] = {}

    def add(self, deal: Deal) -> None:
        self._deals += 1
        points = self._groups.setdefault(deal.number % _GROUPS, collections.defaultdict(float))
        for match in deal.matches:
            seats = zip(match.seating, match.scores, strict=True)
            for (one, score), (other, others_score) in itertools.permutations(seats, 2):
                if one != other and score >= others_score:
                    points[one, other] += 1 if score > others_score else 1 / 2

    def ratings(self) -> list[Estimate]:
        """One deal's worth of draws is added, so that a bot that always wins gets a finite one."""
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
            estimates.append(student_estimate(_ELO * strength, _ELO * variance**0.5, freedom))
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
