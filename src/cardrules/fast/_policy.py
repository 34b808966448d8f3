"""A learned policy in compiled code: the sums of ``_core.network``, over a position's moves."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import extending
from numpy import uint64

from cardrules._core import network
from cardrules._core.network import HIDDEN, NAT, TIE_BITS
from cardrules.fast._jit import called, inlined, on_stack, pasted
from cardrules.fast._kernels import NO_MOVE, Row, Tables
from cardrules.fast._rng import below

FEATURE_CELLS = 512
"""The room for the features of one turn, or of one move. A game must never note more."""
_LUCK = (-NAT * np.log(-np.log((np.arange(1024) + 0.5) / 1024))).astype(np.int64)
"""Gumbel's distribution. With one of these added to each merit, the best move is a softmax draw."""
_NO_SUMS = np.zeros(HIDDEN, np.int16)
_LOOSENESS, _WHIMS = 1.5, 0.04
"""A rival may play otherwise than the policy. So in reading it, merits are divided by the first of
these, and the second is how often it is taken to move at random."""


def weights_of(package: str) -> Row:
    """A game's stored weights, for its tables."""
    return np.frombuffer(network.stored_weights(package), np.int8).reshape(-1, HIDDEN).copy()


@extending.overload(network.note, jit_options={"forceinline": True})
def _note(features: Any, feature: Any) -> Any:
    """In a kernel, features are an array whose first cell counts them."""

    def note(features: Any, feature: Any) -> None:
        features[0] += 1
        features[uint64(features[0])] = feature

    return note


class Policy(NamedTuple):
    """Its two functions are described in ``RolloutKernels``."""

    choose: Callable[[Any, Tables, int], int]
    surprise: Callable[[Any, Tables, int], float]


def learned(
    next_move: Callable[..., int],
    describe_turn: Callable[..., Any],
    describe_move: Callable[..., int],
) -> Policy:
    """The policy of ``tables.weights``.

    ``describe_turn(p, tables, features)`` notes the turn's features, and returns what it has worked
    out as ``seen``. ``describe_move(p, tables, seen, move, features)`` notes a move's, and returns
    anything that is to be added to its merit.
    """

    @called
    def weigh(p: Any, tables: Tables, heat: Any, made: int) -> tuple[int, float]:
        """The best move and, unless ``made`` is ``NO_MOVE``, the chance of that one."""
        features, weights = on_stack(FEATURE_CELLS, np.int32), tables.weights
        of_turn, sums = on_stack(HIDDEN, np.int16), on_stack(HIDDEN, np.int16)
        features[0] = 0
        seen = describe_turn(p, tables, features)
        _add_rows(of_turn, _NO_SUMS, weights, features)
        move, best, most, own, total, moves = NO_MOVE, NO_MOVE, -1 << 62, 0.0, 0.0, 0
        while True:
            move = next_move(p, tables, move)
            if move == NO_MOVE:
                return best, (1 - _WHIMS) * own / total + _WHIMS / moves if moves else 1.0
            features[0] = 0
            merit = describe_move(p, tables, seen, move, features)
            _add_rows(sums, of_turn, weights, features)
            merit += _merit(sums, weights)
            if made != NO_MOVE:
                odds = math.exp(merit / (_LOOSENESS * NAT))
                own, total, moves = odds if move == made else own, total + odds, moves + 1
            if heat:
                merit += _LUCK[uint64(below(p, len(_LUCK)))] * heat // 100
            if merit > most:
                best, most = move, merit

    @inlined
    def only_move(p: Any, tables: Tables) -> int:
        move = next_move(p, tables, NO_MOVE)
        return move if next_move(p, tables, move) == NO_MOVE else NO_MOVE

    # Given a plain 0 as the heat, Numba would compile ``weigh`` again for just that number.

    @pasted
    def choose(p: Any, tables: Tables, heat: int) -> int:
        move = only_move(p, tables)
        return weigh(p, tables, np.int64(heat), move)[0] if move == NO_MOVE else move

    @pasted
    def surprise(p: Any, tables: Tables, made: int) -> float:
        is_forced = only_move(p, tables) != NO_MOVE
        return 0.0 if is_forced else -math.log(weigh(p, tables, np.int64(0), made)[1])

    return Policy(choose, surprise)


@inlined
def _add_rows(sums: Row, start: Row, weights: Row, features: Row) -> None:
    for unit in range(HIDDEN):
        sums[unit] = start[unit]
    for at in range(features[0]):
        row = uint64(features[uint64(at + 1)])
        for unit in range(HIDDEN):
            sums[unit] += weights[row, unit]


@inlined
def _merit(sums: Row, weights: Row) -> int:
    last, total = uint64(len(weights) - 1), np.int32(0)
    for unit in range(HIDDEN):
        total = np.int32(total + max(sums[unit], np.int16(0)) * weights[last, unit])
    return np.int64(total) << TIE_BITS  # type: ignore[return-value]
