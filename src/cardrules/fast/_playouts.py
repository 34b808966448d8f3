"""Random games from one state, in short calls that threads share and Ctrl-C can come between."""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardrules._core.options import checked_whole
from cardrules._core.protocols import GameState
from cardrules._core.refusals import wrong_type
from cardrules.fast._jit import compiled
from cardrules.fast._kernels import DealKernels, Row, Tables, kernels_of, packed
from cardrules.fast._rng import key_of, seeded_state

_CHUNK = 8192
"""The least games a call: a few milliseconds' worth."""
_MOST_GAMES = 1 << 40
_MOST_THREADS = 1024


def playouts(
    state: GameState, n: int, *, seed: int | None = None, threads: int = 1
) -> NDArray[np.int32]:
    """The deal's scores in ``n`` random games from ``state``, with shape ``(n, players)``.

    Each game runs to the end of the current deal, and each of its moves is drawn evenly from
    ``legal_actions(state, distinct=True)``. Row ``i`` depends only on the state, ``seed`` and
    ``i``: not on ``n`` or ``threads``. A match that is over gives its last deal's scores, which
    are 0 if the host ended it. An option or a rule that the kernels cannot serve raises
    :class:`~cardrules.ConfigError`, which names it.
    """
    return counted_playouts(state, n, seed, threads)[0]


def counted_playouts(
    state: GameState, n: int, seed: int | None, threads: int
) -> tuple[NDArray[np.int32], int]:
    """The scores, and how many moves were made."""
    if not isinstance(state, getattr(getattr(state, "game", None), "State", ())):
        raise wrong_type(state, "a state, such as a president.State or a king.State")
    deal = kernels_of(state.game).deal
    n = checked_whole("n", n, 0, _MOST_GAMES)
    threads = checked_whole("threads", threads, 1, _MOST_THREADS)
    key = key_of(seed)
    scores = np.zeros((n, len(state.scores)), np.int32)
    if state.is_over:
        last: Any = state.results[-1] if state.results else None
        if last and last.deal_number == state.deal_number:
            scores[:] = last.scores
        return scores, 0
    tables, kernel = deal.tables_of(state.config), _playout_kernel(deal)
    start = packed(deal.position_of(state))
    calls = max(n // _CHUNK, 1)

    def play(call: int) -> int:
        first, stop = n * call // calls, n * (call + 1) // calls
        return kernel(start, start.copy(), tables, key, first, scores[first:stop])

    if threads == 1 or calls == 1:
        return scores, sum(map(play, range(calls)))
    kernel(
        start, start.copy(), tables, key, 0, scores[:0]
    )  # Compile here, where Ctrl-C can interrupt it.
    return scores, _shared_sum(play, range(calls), min(threads, calls))


@functools.cache
def _playout_kernel(deal: DealKernels) -> Callable[..., int]:
    def play_games(start: Row, room: Row, tables: Tables, key: int, first: int, scores: Row) -> int:
        """Fills row ``i`` of ``scores`` with game ``first + i``, and returns the moves made."""
        moves = 0
        for row in range(len(scores)):
            room[0] = start[0]
            p = room[0]
            p.rng = seeded_state(key, first + row)
            moves += deal.play_out(p, tables)
            for seat in range(scores.shape[1]):
                scores[row, seat] = deal.score(p, tables, seat)
        return moves

    return compiled(play_games)


def _shared_sum(work: Callable[[int], int], items: range, threads: int) -> int:
    """``sum(map(work, items))`` on this thread and others, which stop when this one does."""
    waiting, taking, stopped = iter(items), threading.Lock(), threading.Event()

    def take() -> int | None:
        with taking:
            return None if stopped.is_set() else next(waiting, None)

    def share() -> int:
        return sum(map(work, iter(take, None)))

    with ThreadPoolExecutor(threads - 1) as pool:
        try:
            helpers = [pool.submit(share) for _ in range(threads - 1)]
            return share() + sum(helper.result() for helper in helpers)
        finally:
            stopped.set()
