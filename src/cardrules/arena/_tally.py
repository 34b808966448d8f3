"""Adding up the deals. A tally keeps only sums, so it is the same size after any number."""

import math
from fractions import Fraction

import attrs

from cardrules.arena._match import Deal, Match, Plan, Thinking
from cardrules.arena._result import (
    FIELD,
    NEW,
    OLD,
    Comparison,
    RatedStanding,
    Result,
    Standing,
    Tournament,
    Verdict,
    one_line,
)
from cardrules.arena._statistics import (
    Duels,
    Estimate,
    Sums,
    anytime_estimate,
    rate_estimate,
    score_estimate,
)


@attrs.define
class Account:
    """One entrant's sums. Each deal is one sample."""

    seats_by_match: list[int]
    """How many seats it holds in each match that it plays of a deal."""
    scores: Sums = attrs.Factory(Sums)
    wins: Sums = attrs.Factory(Sums)
    thinking: Thinking = attrs.Factory(Thinking)
    forfeits: int = 0
    first_failure: str | None = None

    @property
    def seats_a_deal(self) -> int:
        return sum(self.seats_by_match)


class Tally:
    """Adds up the deals of a run, and makes its :class:`Result`."""

    def __init__(self, plan: Plan) -> None:
        seatings = plan.seatings(0)
        self.plan = plan
        self.deals = self.matches = 0
        self.accounts = [
            Account([seating.count(entrant) for seating in seatings if entrant in seating])
            for entrant in range(len(plan.lineup.names))
        ]
        self._every_seat = Sums()
        # A win is counted in so many parts that any number of winners share it evenly.
        self._parts_of_a_win = math.lcm(*range(1, len(seatings[0]) + 1))

    def add(self, deal: Deal) -> None:
        scores, wins = [0] * len(self.accounts), [0] * len(self.accounts)
        for match in deal.matches:
            for entrant, score in zip(match.seating, match.scores, strict=True):
                scores[entrant] += score
                self._every_seat = self._every_seat.including(score)
            for seat in match.winners:
                wins[match.seating[seat]] += self._parts_of_a_win // len(match.winners)
            self._add_conduct(match)
        for account, score, won in zip(self.accounts, scores, wins, strict=True):
            account.scores = account.scores.including(score)
            account.wins = account.wins.including(won)
        self.deals += 1
        self.matches += len(deal.matches)

    def _add_conduct(self, match: Match) -> None:
        for entrant, thinking in zip(match.seating, match.thinking, strict=False):
            self.accounts[entrant].thinking.add(thinking.moves, thinking.seconds)
        for entrant in {match.seating[seat] for seat in match.forfeits}:
            self.accounts[entrant].forfeits += 1
        for seat, problem in match.forfeits.items():
            account = self.accounts[match.seating[seat]]
            account.first_failure = account.first_failure or problem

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
            forfeit=self.plan.forfeit,
            seed=self.plan.seed,
            deals=self.deals,
            matches=self.matches,
            standings=tuple(map(self._standing, entrants)),
        )

    def _standing(self, entrant: int) -> Standing:
        account = self.accounts[entrant]
        seats, matches = account.seats_a_deal, len(account.seats_by_match)
        seat_variance = self._every_seat.scatter / self._every_seat.count
        score = self._score_estimate(account.scores.per(seats), seat_variance / seats)
        matches_won = self._rate_estimate(account.wins.per(matches * self._parts_of_a_win))
        rate = Estimate(*[share / (seats / matches) for share in attrs.astuple(matches_won)])
        moves, seconds = attrs.astuple(account.thinking)
        return Standing(
            self.plan.lineup.names[entrant],
            max(account.seats_by_match),
            score,
            rate,
            forfeits=account.forfeits,
            first_failure=account.first_failure and one_line(account.first_failure),
            seconds_per_move=seconds / moves if moves else None,
        )

    def _score_estimate(self, samples: Sums, usual_variance: Fraction) -> Estimate:
        return score_estimate(samples, usual_variance)

    def _rate_estimate(self, samples: Sums) -> Estimate:
        return rate_estimate(samples)


class ComparisonTally(Tally):
    """Also follows the new bot's lead, and is settled as soon as that gives a verdict."""

    def __init__(self, plan: Plan, confidence: float, margin: float) -> None:
        super().__init__(plan)
        self._confidence, self._margin = confidence, margin
        self._differences, self._sign = Sums(), plan.sign
        self._least, self._most = math.inf, -math.inf
        """The range of a seat's score in a match. No game declares it, so it is as seen so far."""

    def add(self, deal: Deal) -> None:
        super().add(deal)
        scores = [score for match in deal.matches for score in match.scores]
        self._least, self._most = min(self._least, *scores), max(self._most, *scores)
        lead = self.accounts[NEW].scores.total - self.accounts[OLD].scores.total
        self._differences = self._differences.including(lead - self._differences.total)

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
        if difference.low > 0 or difference.high < 0:
            return "better" if self._sign * difference.mean > 0 else "worse"
        is_within = -self._margin < difference.low and difference.high < self._margin
        return "equal" if is_within else "undecided"

    def _score_estimate(self, samples: Sums, usual_variance: Fraction) -> Estimate:
        return anytime_estimate(samples, (self._least, self._most), self._confidence)

    def _rate_estimate(self, samples: Sums) -> Estimate:
        rate = anytime_estimate(samples, (0, 1), self._confidence)
        return Estimate(rate.mean, max(rate.low, 0), min(rate.high, 1))


class RatingTally(Tally):
    """Also counts who outscored whom, for the ratings of a tournament."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._duels, self._sign = Duels(len(plan.lineup.names)), plan.sign

    def add(self, deal: Deal) -> None:
        super().add(deal)
        self._duels.add(
            deal.number, [(match.seating, self._merits(match)) for match in deal.matches]
        )

    def _merits(self, match: Match) -> list[float]:
        """For each seat, what decides its duels. A forfeit loses even to the worst score."""
        return [
            -math.inf if seat in match.losers else self._sign * score
            for seat, score in enumerate(match.scores)
        ]

    def result(self) -> Tournament:
        result = super().result()
        rated = [
            RatedStanding(**attrs.asdict(standing, recurse=False), rating=rating)
            for standing, rating in zip(result.standings, self._duels.ratings(), strict=True)
        ]
        rated.sort(key=lambda standing: (-round(standing.rating.mean, 6), standing.name))
        return Tournament(**{**attrs.asdict(result, recurse=False), "standings": tuple(rated)})
