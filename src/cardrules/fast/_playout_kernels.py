"""Two loops over random games, which give the same scores. ``game`` is ``_king`` or ``_president``.

Each fills row ``i`` of ``scores`` with game ``first + i``, and returns the number of moves made.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules.fast._jit import compiled
from cardrules.fast._lanes import LANES, each_lane, load_lane, new_lanes, store_lane
from cardrules.fast._records import local_copy
from cardrules.fast._rng import seeded_state
from cardrules.fast._tables import Tables

Scores: TypeAlias = NDArray[np.int32]
Kernel: TypeAlias = Callable[[NDArray[np.void], Tables, int, int, Scores], int]

_IDLE = -1


@functools.cache
def one_by_one(game: Any) -> Kernel:
    def play_games(start: Any, tables: Tables, key: int, first: int, scores: Scores) -> int:
        moves = 0
        for row in range(len(scores)):
            p = local_copy(start[0])
            p.rng = seeded_state(key, first + row)
            moves += game.play_out(p, tables)
            for seat in range(scores.shape[1]):
                scores[row, seat] = game.score(p, tables, seat)
        return moves

    return compiled(play_games)


@functools.cache
def in_lanes(game: Any, step: Callable[..., int]) -> Kernel:
    """For no rows, or for ``LANES`` or more. A lane whose game has ended takes the next row."""

    def play_lanes(start: Any, tables: Tables, key: int, first: int, scores: Scores) -> int:
        root, last = local_copy(start[0]), local_copy(start[0])
        lanes = new_lanes(root)  # A lane's spare int is its row.
        begun = ended = moves = 0
        while ended < len(scores):
            for lane in range(LANES):
                if begun >= LANES:
                    load_lane(lanes, lane, last)
                    if lanes[lane] == _IDLE or not game.is_over(last):
                        continue
                    for seat in range(scores.shape[1]):
                        scores[lanes[lane], seat] = game.score(last, tables, seat)
                    lanes[lane], ended = _IDLE, ended + 1
                if begun < len(scores):
                    p = local_copy(root)
                    p.rng = seeded_state(key, first + begun)
                    moves += game.prelude(p, tables)
                    store_lane(lanes, lane, p)
                    lanes[lane], begun = begun, begun + 1
            for _ in range(game.STRIDE):
                made = each_lane(lanes, step, tables, root)
                moves += made
                if not made:
                    break
        return moves

    return compiled(play_lanes)
