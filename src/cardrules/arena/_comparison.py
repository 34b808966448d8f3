"""The answer to whether one bot is better than another, and the sums behind it."""

import math
from fractions import Fraction
from typing import Literal

import attrs

from cardrules.arena._batch import Deal
from cardrules.arena._intervals import Estimate, Sums
from cardrules.arena._plan import Plan
from cardrules.arena._result import Result, Standing, columns_of, interval_text
from cardrules.arena._sequential import anytime_estimate
from cardrules.arena._tally import Tally, Total

Verdict = Literal["better", "worse", "equal", "undecided"]

NEW, OLD, FIELD = range(3)
"""The entrants of a comparison."""


@attrs.frozen(kw_only=True, repr=False)
class Comparison(Result):
    """A :class:`Result` whose standings are the new bot and the old one, with a verdict.

    All its intervals allow for the early stop, so they are wider than those of :func:`run`.
    """

    verdict: Verdict
    """What the new bot is: ``"better"``, ``"worse"``, ``"equal"`` to within the margin, or
    ``"undecided"`` if the deals ran out first."""
    difference: Estimate
    """The new bot's mean score less the old one's."""
    confidence: float
    """The level of the intervals, such as 0.95."""
    margin: float
    """The difference in score that was given as too small to matter."""

    def __repr__(self) -> str:
        if not self.standings:
            return super().__repr__()
        new, old = (standing.name for standing in self.standings)
        verdicts = {
            "better": f"{new} is better than {old}.",
            "worse": f"{new} is worse than {old}.",
            "equal": f"{new} is within {self.margin:g} of {old}.",
            "undecided": f"These deals do not tell {new} from {old}.",
        }
        spec = self._score_format
        difference = f"{self.difference.mean:+{spec}}"
        interval = f"{self.confidence * 100:g}% interval {interval_text(self.difference, spec)}"
        lines = [f"difference in score: {difference}, {interval}", verdicts[self.verdict]]
        return "\n".join([super().__repr__(), *lines])

    def _cells(self, standing: Standing) -> list[tuple[str, str]]:
        """Without intervals: whether those overlap is not the test."""
        return [cell for cell in super()._cells(standing) if cell[0] in ("score", "wins")]

    def _csv_row(self, standing: Standing) -> dict[str, object]:
        answer = {**columns_of("difference", self.difference), "verdict": self.verdict}
        return super()._csv_row(standing) | (answer if standing is self[NEW] else {})


class ComparisonTally(Tally):
    def __init__(self, plan: Plan, confidence: float, margin: float) -> None:
        super().__init__(plan)
        self._confidence, self._margin = confidence, margin
        self._differences = Total()
        self._least, self._most = math.inf, -math.inf
        """The range of a seat's score in a match. No game declares it, so it is as seen so far."""

    def add(self, deal: Deal) -> None:
        super().add(deal)
        scores = [score for match in deal.matches for score in match.scores]
        self._least, self._most = min(self._least, *scores), max(self._most, *scores)
        lead = self.accounts[NEW].scores.total - self.accounts[OLD].scores.total
        self._differences.add(lead - self._differences.total)

    @property
    def is_settled(self) -> bool:
        return self._verdict() != "undecided"

    def result(self) -> Comparison:
        result = super().result()
        return Comparison(
            **{**attrs.asdict(result, recurse=False), "standings": result.standings[:FIELD]},
            verdict=self._verdict(),
            difference=self._difference(),
            confidence=self._confidence,
            margin=self._margin,
        )

    def _difference(self) -> Estimate:
        if not self.deals:
            return Estimate(0, -math.inf, math.inf)
        differences = self._differences.per(self.accounts[NEW].seats_a_deal)
        widest = self._most - self._least
        return anytime_estimate(differences, (-widest, widest), self._confidence)

    def _verdict(self) -> Verdict:
        difference = self._difference()
        if difference.low > 0:
            return "better"
        if difference.high < 0:
            return "worse"
        is_within = -self._margin < difference.low and difference.high < self._margin
        return "equal" if is_within else "undecided"

    def _score_estimate(self, samples: Sums, usual_variance: Fraction) -> Estimate:
        return anytime_estimate(samples, (self._least, self._most), self._confidence)

    def _rate_estimate(self, samples: Sums) -> Estimate:
        rate = anytime_estimate(samples, (0, 1), self._confidence)
        return Estimate(rate.mean, max(rate.low, 0), min(rate.high, 1))
