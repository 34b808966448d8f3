"""Running sums over deals, in whole numbers, so that their order does not matter."""

import math
from fractions import Fraction

import attrs

from cardrules.arena._batch import Deal
from cardrules.arena._intervals import Estimate, Sums, rate_estimate, score_estimate
from cardrules.arena._plan import Plan
from cardrules.arena._result import Result, Standing


@attrs.define
class Total:
    """The sum of some samples, and the sum of their squares."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, sample: int) -> None:
        self.count += 1
        self.total += sample
        self.squares += sample * sample

    def per(self, unit: int) -> Sums:
        """As if each sample had been divided by ``unit``."""
        return Sums(self.count, Fraction(self.total) / unit, Fraction(self.squares) / unit**2)


@attrs.define
class Account:
    """One entrant's sums. Each deal is one sample."""

    seats_by_match: list[int]
    """How many seats it holds in each match that it plays of a deal."""
    scores: Total = attrs.Factory(Total)
    wins: Total = attrs.Factory(Total)

    @property
    def seats_a_deal(self) -> int:
        return sum(self.seats_by_match)


class Tally:
    """The same size after any number of deals."""

    def __init__(self, plan: Plan) -> None:
        seatings = plan.seatings(0)
        self.plan = plan
        self.deals = self.matches = 0
        self.accounts = [
            Account([seating.count(entrant) for seating in seatings if entrant in seating])
            for entrant in range(len(plan.lineup.names))
        ]
        self._every_seat = Total()
        # A win is counted in so many parts that any number of winners share it evenly.
        self.parts_of_a_win = math.lcm(*range(1, len(seatings[0]) + 1))

    def add(self, deal: Deal) -> None:
        scores, wins = [0] * len(self.accounts), [0] * len(self.accounts)
        for match in deal.matches:
            for entrant, score in zip(match.seating, match.scores, strict=True):
                scores[entrant] += score
                self._every_seat.add(score)
            for seat in match.winners:
                wins[match.seating[seat]] += self.parts_of_a_win // len(match.winners)
        for account, score, won in zip(self.accounts, scores, wins, strict=True):
            account.scores.add(score)
            account.wins.add(won)
        self.deals += 1
        self.matches += len(deal.matches)

    @property
    def is_settled(self) -> bool:
        """Whether more deals are needless."""
        return False

    def result(self) -> Result:
        entrants = range(len(self.accounts) if self.deals else 0)
        return Result(
            game=self.plan.game.name,
            config=self.plan.example.config,
            max_rounds=self.plan.max_rounds,
            seed=self.plan.seed,
            deals=self.deals,
            matches=self.matches,
            standings=tuple(map(self._standing, entrants)),
        )

    @property
    def seat_variance(self) -> Fraction:
        """The variance of one seat's score in one match."""
        return self._every_seat.per(1).scatter / self._every_seat.count

    def _standing(self, entrant: int) -> Standing:
        account = self.accounts[entrant]
        seats, matches = account.seats_a_deal, len(account.seats_by_match)
        score = self._score_estimate(account.scores.per(seats), self.seat_variance / seats)
        matches_won = self._rate_estimate(account.wins.per(matches * self.parts_of_a_win))
        rate = Estimate(*[share / (seats / matches) for share in attrs.astuple(matches_won)])
        return Standing(self.plan.lineup.names[entrant], max(account.seats_by_match), score, rate)

    def _score_estimate(self, samples: Sums, usual_variance: Fraction) -> Estimate:
        return score_estimate(samples, usual_variance)

    def _rate_estimate(self, samples: Sums) -> Estimate:
        return rate_estimate(samples)
