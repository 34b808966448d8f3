"""What both games' training shares: the network of ``_core.network`` in floats, and its updates."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from cardrules._core.network import HIDDEN, ONE
from cardrules.fast._kernels import Row
from cardrules.fast._policy import FEATURE_CELLS

_MOST_TURNS, _MOST_MOVES = 512, 1 << 16

F = TypeVar("F", bound=Callable[..., Any])


def jit(function: F) -> F:
    """Unlike a kernel's, these sums need not repeat exactly, so they may be reordered."""
    options: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "_nrt": False}
    return cast(F, numba.njit(**options)(function))


class Net(NamedTuple):
    """Each array has a row for each feature, and then the last row."""

    weights: Row
    slopes: Row
    """Of what is to be raised, added up since the last update."""
    means: Row
    squares: Row
    """This and ``means`` are Adam's."""


class Notes(NamedTuple):
    """Some turns or moves of one deal, with a row for each."""

    features: Row
    sums: Row
    results: Row
    """The critic's value of a turn, or the chance of a move."""


_TURN = np.dtype([(name, np.int64) for name in ("seat", "first", "stop", "made")])
"""``first`` and ``stop`` say which of the deal's notes are of this turn's moves."""


class Log(NamedTuple):
    turns: Any
    of_turns: Notes
    of_moves: Notes
    ids: Row
    scratch: Row


@jit
def add_rows(sums: Row, net: Net, features: Row) -> None:
    for at in range(features[0]):
        row = np.uint64(features[at + 1])
        for unit in range(HIDDEN):
            sums[unit] += net.weights[row, unit]


@jit
def fill(sums: Row, start: Row, times: float) -> None:
    for unit in range(HIDDEN):
        sums[unit] = start[unit] * np.float32(times)


@jit
def result_of(sums: Row, net: Net) -> Any:
    total, last = np.float32(0), net.weights[-1]
    for unit in range(HIDDEN):
        total += max(sums[unit], np.float32(0)) * last[unit]
    return total


@jit
def add_slopes(net: Net, features: Row, slopes: Row) -> None:
    for at in range(features[0]):
        row = np.uint64(features[at + 1])
        for unit in range(HIDDEN):
            net.slopes[row, unit] += slopes[unit]


@jit
def push(net: Net, notes: Notes, at: int, slope: Any, slopes: Row) -> None:
    """Back from one result to its features' rows. ``slopes`` is left with those of its sums."""
    sums, last, of_last = notes.sums[at], net.weights[-1], net.slopes[-1]
    for unit in range(HIDDEN):
        of_last[unit] += np.float32(slope) * max(sums[unit], np.float32(0))
        slopes[unit] = np.float32(slope) * last[unit] * np.float32(sums[unit] > 0)
    add_slopes(net, notes.features[at], slopes)


@jit
def seed_draws(seed: int) -> None:
    np.random.seed(seed)  # Numba has a generator of its own.


@jit
def draw(turn: Any, results: Row) -> int:
    """Turns the merits of a turn's moves into chances, and draws one move."""
    most, total = -1e9, 0.0
    for move in range(turn.first, turn.stop):
        most = max(most, results[move])
    for move in range(turn.first, turn.stop):
        results[move] = math.exp(max(results[move] - most, -30))
        total += results[move]
    luck, made = np.random.random(), turn.first
    for move in range(turn.first, turn.stop):
        results[move] /= total
        made = move if luck >= 0 else made
        luck -= results[move]
    return int(made)


@jit
def update(net: Net, rate: float) -> None:
    """One step of Adam, within what a stored weight can hold."""
    f = np.float32
    for row in range(len(net.weights)):
        weights, slopes = net.weights[row], net.slopes[row]
        means, squares = net.means[row], net.squares[row]
        for unit in range(HIDDEN):
            means[unit] = f(0.9) * means[unit] + f(0.1) * slopes[unit] + f(1e-20)
            squares[unit] = f(0.998) * squares[unit] + f(0.002) * slopes[unit] ** 2 + f(1e-20)
            step = f(rate) * means[unit] / (np.sqrt(squares[unit]) + f(0.02))
            weights[unit] = min(max(weights[unit] + step, f(-127 / ONE)), f(127 / ONE))
            slopes[unit] = 0


def new_net(features: int, rng: np.random.Generator) -> Net:
    weights = rng.normal(0, 0.08, (features + 1, HIDDEN)).astype(np.float32)
    return Net(weights, np.zeros_like(weights), np.zeros_like(weights), np.ones_like(weights))


def new_log() -> Log:
    def notes(rows: int) -> Notes:
        features = np.zeros((rows, FEATURE_CELLS), np.int32)
        return Notes(features, np.zeros((rows, HIDDEN), np.float32), np.zeros(rows))

    turns, ids = np.zeros(_MOST_TURNS, _TURN), np.zeros(_MOST_MOVES, np.int64)
    scratch = np.zeros((2, HIDDEN), np.float32)
    return Log(turns, notes(_MOST_TURNS), notes(_MOST_MOVES), ids, scratch)


def main(about: str | None, heuristic: ModuleType, train: Callable[[float, int], bytes]) -> None:
    """A script's command line. ``train(seconds, seed)`` gives the weights."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--minutes", type=float, default=15, help="of one core (default: 15)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(heuristic.__path__[0], "weights.bin"))
    given = parser.parse_args()
    given.out.write_bytes(train(60 * given.minutes, given.seed))
