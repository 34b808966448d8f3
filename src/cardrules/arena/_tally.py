"""Running sums over deals, in whole numbers, so that neither order nor grouping matters."""

from __future__ import annotations

import math
import operator
import time
from collections.abc import Sequence
from fractions import Fraction

import attrs

from cardrules._core.protocols import GameState
from cardrules.arena._intervals import Estimate, Sums, rate_estimate, score_estimate
from cardrules.arena._lineup import Lineup
from cardrules.arena._match import Fault, Faulted, Plan, play_match
from cardrules.arena._result import Standing


@attrs.frozen
class Tally:
    """The same size after any number of deals. Each tuple has one sum for each entrant."""

    deals: int = 0
    scores: tuple[int, ...] = ()
    score_squares: tuple[int, ...] = ()
    wins: tuple[int, ...] = ()
    """In parts of a win: see :func:`_parts_of_a_win`."""
    win_squares: tuple[int, ...] = ()
    seat_squares: int = 0
    """The squares of every seat's score in every match."""

    def __add__(self, other: Tally) -> Tally:
        if not self.deals or not other.deals:
            return self if self.deals else other
        return Tally(
            self.deals + other.deals,
            tuple(map(operator.add, self.scores, other.scores)),
            tuple(map(operator.add, self.score_squares, other.score_squares)),
            tuple(map(operator.add, self.wins, other.wins)),
            tuple(map(operator.add, self.win_squares, other.win_squares)),
            self.seat_squares + other.seat_squares,
        )

    def standings(self, lineup: Lineup) -> tuple[Standing, ...]:
        if not self.deals:
            return ()
        players = len(lineup.order)
        every_seat = Sums(
            self.deals * players**2, Fraction(sum(self.scores)), Fraction(self.seat_squares)
        )
        usual_variance = every_seat.scatter / every_seat.count / players
        standings = []
        for entrant, name in enumerate(lineup.names):
            seats = lineup.order.count(entrant)
            scores = self._per(seats * players, self.scores[entrant], self.score_squares[entrant])
            most = players * _parts_of_a_win(players)
            wins = self._per(most, self.wins[entrant], self.win_squares[entrant])
            score = score_estimate(scores, usual_variance / seats)
            rate = Estimate(*[share / seats for share in attrs.astuple(rate_estimate(wins))])
            standings.append(Standing(name, seats, score, rate))
        return tuple(standings)

    def _per(self, unit: int, total: int, squares: int) -> Sums:
        return Sums(self.deals, Fraction(total) / unit, Fraction(squares) / unit**2)


def _parts_of_a_win(players: int) -> int:
    """So many that any number of winners share them evenly."""
    return math.lcm(*range(1, players + 1))


def _tally_of_deal(lineup: Lineup, rotations: Sequence[GameState]) -> Tally:
    scores, wins = [0] * len(lineup.names), [0] * len(lineup.names)
    parts = _parts_of_a_win(len(lineup.order))
    for rotation, last in enumerate(rotations):
        seating, winners = lineup.seating(rotation), last.winners
        for entrant, score in zip(seating, last.scores, strict=True):
            scores[entrant] += score
        for seat in winners:
            wins[seating[seat]] += parts // len(winners)
    return Tally(
        deals=1,
        scores=tuple(scores),
        score_squares=tuple([score**2 for score in scores]),
        wins=tuple(wins),
        win_squares=tuple([win**2 for win in wins]),
        seat_squares=sum([score**2 for last in rotations for score in last.scores]),
    )


@attrs.frozen
class Batch:
    """What a worker sends back: the deals that it finished, and what stopped it, if anything."""

    tally: Tally
    fault: Fault | None
    seconds: float


def play_batch(plan: Plan, first: int, count: int) -> Batch:
    began, tally, fault = time.perf_counter(), Tally(), None
    rotations = range(len(plan.lineup.order))
    try:
        for deal in range(first, first + count):
            tally += _tally_of_deal(plan.lineup, [play_match(plan, deal, r) for r in rotations])
    except Faulted as stop:
        fault = stop.fault
    return Batch(tally, fault, time.perf_counter() - began)
