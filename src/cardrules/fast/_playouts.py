"""Random games from one state, in short calls that threads share and Ctrl-C can come between."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardrules import king, president
from cardrules._core.options import checked_whole
from cardrules._core.refusals import wrong_type
from cardrules.fast import _king, _president
from cardrules.fast._lanes import LANES, lanes_pay
from cardrules.fast._playout_kernels import in_lanes, one_by_one
from cardrules.fast._records import packed
from cardrules.fast._rng import key_of

KERNELS: dict[type, Any] = {president.State: _president, king.State: _king}

_CHUNK = 8192
"""The least games a call: a few milliseconds' worth."""
_MOST_GAMES = 1 << 40
_MOST_THREADS = 1024


def playouts(
    state: president.State | king.State, n: int, *, seed: int | None = None, threads: int = 1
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
    state: president.State | king.State, n: int, seed: int | None, threads: int
) -> tuple[NDArray[np.int32], int]:
    """The scores, and how many moves were made."""
    if type(state) not in KERNELS:
        raise wrong_type(state, "a president.State or a king.State")
    n = checked_whole("n", n, 0, _MOST_GAMES)
    threads = checked_whole("threads", threads, 1, _MOST_THREADS)
    key = key_of(seed)
    scores = np.zeros((n, len(state.scores)), np.int32)
    if state.is_over:
        if state.results and state.results[-1].deal_number == state.deal_number:
            scores[:] = state.results[-1].scores
        return scores, 0
    game = KERNELS[type(state)]
    tables = game.tables_of(state.config)
    position = game.position_of(state)
    start = packed(position)
    step = game.lane_step(position, tables) if n >= LANES and lanes_pay() else None
    kernel = in_lanes(game, step) if step else one_by_one(game)
    calls = max(n // _CHUNK, 1)

    def play(call: int) -> int:
        first, stop = n * call // calls, n * (call + 1) // calls
        return kernel(start, tables, key, first, scores[first:stop])

    if threads == 1 or calls == 1:
        return scores, sum(map(play, range(calls)))
    kernel(start, tables, key, 0, scores[:0])  # Compile here, where Ctrl-C can interrupt it.
    return scores, _shared_sum(play, range(calls), min(threads, calls))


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
