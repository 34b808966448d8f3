"""Sharing a search's budget among the moves: successive halving, on common worlds."""

import math
import operator
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

Trial: TypeAlias = Callable[[Sequence[int], int], Sequence[Sequence[float]]]
"""``trial(moves, worlds)`` draws that many worlds, and gives each move's scores in them.

One that runs out of time stops short, and the later moves then have one score fewer than the first.
"""

_FINALISTS = 2
_MOST_WORLDS = 256
"""In one trial, so that memory stays small and Ctrl-C is heard."""
_BLOCK = 32
"""Worlds that are drawn one after another may be alike, for up to this many."""


class Finding(NamedTuple):
    move: int
    value: float
    error: float
    simulations: int


class _Tally:
    """A move's scores, and how far they have been ahead of the favourite's in the same worlds."""

    def __init__(self) -> None:
        self.worlds, self.total, self._lead, self._lead_squares = 0, 0.0, 0.0, 0.0
        self._squares, self._block_means = 0.0, list[float]()
        self._unblocked: list[float] = []

    def add(self, scores: Sequence[float], favourites: Sequence[float]) -> None:
        leads = list(map(operator.sub, scores, favourites))
        self.worlds += len(scores)
        self.total += sum(scores)
        self._squares += sum(map(operator.mul, scores, scores))
        self._lead += sum(leads)
        self._lead_squares += sum(map(operator.mul, leads, leads))
        self._unblocked += scores
        while len(self._unblocked) >= _BLOCK:
            self._block_means.append(sum(self._unblocked[:_BLOCK]) / _BLOCK)
            del self._unblocked[:_BLOCK]

    def lead(self, caution: bool = False) -> float:
        """The mean lead. With ``caution``, one above 0 is cut, but not to below 0.

        The fewer the worlds, the more of a lead is luck. So the cut is about two standard errors
        after 10 worlds, one after 50, and a half after 500.
        """
        errors = caution * (0.3 + 5 / math.sqrt(self.worlds))
        cut = self._lead - errors * math.sqrt(self._lead_squares)
        return min(self._lead, max(cut, 0)) / self.worlds

    def error(self) -> float:
        """Of the mean score: the larger of what single worlds and whole blocks suggest."""
        alone, means = _error(self.worlds, self.total, self._squares), self._block_means
        if len(means) < 2:
            return alone
        return max(alone, _error(len(means), sum(means), sum(map(operator.mul, means, means))))


def _error(count: int, total: float, squares: float) -> float:
    spread = max(squares - total * total / count, 0)
    return math.sqrt(spread / (count - 1) / count) if count > 1 else math.inf


def search(
    trial: Trial, moves: int, caution: bool, simulations: int | None, deadline: float | None
) -> list[Finding]:
    """The move to make, and then the others by value.

    Move 0 is the favourite, which with ``caution`` another must clearly beat. Caution never
    changes a value, which is the plain mean of the move's own scores.

    Each stage tries the surviving moves in the same worlds, and then drops the worse half. The
    first trial is of every move, however small the budget, and one that it does not reach is left
    out.
    """
    tallies, rivals = [_Tally() for _ in range(moves)], list(range(1, moves))
    stages = 1 + math.ceil(math.log2(max(len(rivals) / _FINALISTS, 1)))
    spent, pace = 0, math.inf
    for stages_left in range(stages, 0, -1):
        tried, now = [0, *rivals], time.perf_counter()
        until = math.inf if deadline is None else now + (deadline - now) / stages_left
        share = math.inf if simulations is None else (simulations - spent) / stages_left
        while True:
            in_time = math.inf if deadline is None else (until - now) / pace / 2
            worlds = max(int(min(min(share, in_time) / len(tried), _MOST_WORLDS)), 1)
            if spent and (share < len(tried) or now + pace * len(tried) > until):
                break
            scores = trial(tried, worlds)
            for move, row in zip(tried, scores, strict=True):
                tallies[move].add(row, scores[0])
            made, began, now = sum(map(len, scores)), now, time.perf_counter()
            spent, share, pace = spent + made, share - made, max(now - began, 1e-6) / made
        rivals = [move for move in rivals if tallies[move].worlds]
        rivals.sort(key=lambda move: -tallies[move].lead())
        del rivals[max(-(-len(rivals) // 2), _FINALISTS) :]
    found = [
        Finding(move, tally.total / tally.worlds, tally.error(), tally.worlds)
        for move, tally in enumerate(tallies)
        if tally.worlds
    ]
    best = max(found, key=lambda each: tallies[each.move].lead(caution))
    return sorted(found, key=lambda each: (each is not best, -each.value))
