"""Timing two loops fairly on a machine whose speed drifts."""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

Work: TypeAlias = Callable[[], float]
"""Does a little work, and returns the moves that it made."""
Timer: TypeAlias = Callable[[], float]
"""Runs a loop for a while, and returns its moves a second."""


class Comparison(NamedTuple):
    """Moves a second on each side, one entry for each pair of timings."""

    ours: list[float]
    theirs: list[float]

    @property
    def ratios(self) -> list[float]:
        return [a / b for a, b in zip(self.ours, self.theirs, strict=True)]


def timer(work: Work, seconds: float, clock: Callable[[], float] = time.process_time) -> Timer:
    def rate() -> float:
        moves, start = 0.0, clock()
        while (spent := clock() - start) < seconds or not moves:
            moves += work()
        return moves / spent

    return rate


def paired(ours: Timer, theirs: Timer, repeats: int, warm_ups: int = 3) -> Comparison:
    """Both warm up, and then they take turns at going first."""
    sides: list[tuple[Timer, list[float]]] = [(ours, []), (theirs, [])]
    for rate, _ in sides * warm_ups:
        rate()
    for repeat in range(repeats):
        for rate, rates in reversed(sides) if repeat % 2 else sides:
            rates.append(rate())
    return Comparison(sides[0][1], sides[1][1])


@contextmanager
def one_core() -> Iterator[None]:
    if sys.platform != "linux":  # Only Linux can pin. Every loop is on one thread all the same.
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def read_options(parser: argparse.ArgumentParser) -> argparse.Namespace:
    parser.add_argument("--repeats", type=int, default=15, help="pairs of timings for each row")
    parser.add_argument("--seconds", type=float, default=0.15, help="the length of one timing")
    parser.add_argument("--only", default="", help="time only the rows whose names have this text")
    options = parser.parse_args()
    if options.repeats < 1 or not options.seconds > 0:
        parser.error("--repeats and --seconds must be above 0")
    return options
