"""Sharing a search's budget among the moves: successive halving, on common worlds."""

import math
import time
from collections.abc import Callable, Sequence
from typing import TypeAlias

Trial: TypeAlias = Callable[[Sequence[int], int], Sequence[Sequence[float]]]
"""``trial(moves, worlds)`` draws that many worlds, and gives a row of the moves' scores in each."""

_FINALISTS = 2
_MOST_WORLDS = 256
"""In one trial, so that memory stays small and Ctrl-C is heard."""


class _Lead:
    """How far a move has been ahead of the favourite, world by world."""

    def __init__(self) -> None:
        self.worlds, self.total, self.squares = 0, 0.0, 0.0

    def add(self, leads: Sequence[float]) -> None:
        self.worlds += len(leads)
        self.total += sum(leads)
        self.squares += sum([lead * lead for lead in leads])

    def discounted(self, errors: float) -> float:
        """The mean, less so many standard errors."""
        return (self.total - errors * math.sqrt(self.squares)) / max(self.worlds, 1)


def best_move(
    trial: Trial, moves: int, caution: float, simulations: int | None, deadline: float | None
) -> int:
    """Move 0 is the favourite, which another must beat by ``caution`` standard errors.

    Each stage tries the surviving moves in the same worlds, and then drops the worse half. Every
    move is tried once, however small the budget.
    """
    leads = {move: _Lead() for move in range(1, moves)}
    stages = 1 + max(math.ceil(math.log2(len(leads) / _FINALISTS)), 0)
    spent, pace = 0, math.inf
    for stages_left in range(stages, 0, -1):
        tried, now = [0, *leads], time.perf_counter()
        until = math.inf if deadline is None else now + (deadline - now) / stages_left
        share = math.inf if simulations is None else (simulations - spent) / stages_left
        while True:
            in_time = math.inf if deadline is None else (until - now) / pace / 2
            worlds = max(int(min(min(share, in_time) / len(tried), _MOST_WORLDS)), 1)
            if spent and (share < len(tried) or now + pace * len(tried) > until):
                break
            rows = trial(tried, worlds)
            for column, lead in enumerate(leads.values(), 1):
                lead.add([row[column] - row[0] for row in rows])
            made, began, now = worlds * len(tried), now, time.perf_counter()
            spent, share, pace = spent + made, share - made, max(now - began, 1e-6) / made
        ranked = sorted(leads, key=lambda move: -leads[move].discounted(0))
        leads = {move: leads[move] for move in ranked[: max(-(-len(ranked) // 2), _FINALISTS)]}
    best = max(leads, key=lambda move: leads[move].discounted(caution))
    return best if leads[best].discounted(caution) > 0 else 0
