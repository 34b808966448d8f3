"""Many games from one state, in short calls that threads share and Ctrl-C can come between."""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from cardrules._core.bots import Bot, heuristic_bot, is_policy, random_bot
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole
from cardrules._core.protocols import GameState
from cardrules._core.refusals import wrong_type
from cardrules.fast._jit import compiled, pasted
from cardrules.fast._kernels import Kernels, Row, Tables, kernels_of, packed
from cardrules.fast._rng import below, key_of, seeded_state

_RANDOM_CHUNK, _CHUNK = 8192, 256
"""The least games a call, of random play and of any other: a few milliseconds' worth."""
_MOST_GAMES = 1 << 40
_MOST_THREADS = 1024


def playouts(
    state: GameState,
    n: int,
    *,
    seed: int | None = None,
    threads: int = 1,
    rollout: Bot | Callable[[Any], int] = random_bot,
) -> NDArray[np.int32]:
    """The deal's scores in ``n`` games from ``state``, with shape ``(n, players)``.

    ``rollout`` plays every seat to the end of the current deal. ``random_bot`` draws evenly from
    ``legal_actions(state, distinct=True)``. ``heuristic_bot`` draws nothing, so its games are all
    alike unless several seats may act. A policy compiled with Numba plays the cards, and leaves
    auctions and gifts to the heuristic.

    Row ``i`` depends only on the state, ``seed`` and
    ``i``: not on ``n`` or ``threads``. A match that is over gives its last deal's scores, which
    are 0 if the host ended it. An option or a rule that the kernels cannot serve raises
    :class:`~cardrules.ConfigError`, which names it.
    """
    return counted_playouts(state, n, seed, threads, rollout)[0]


def counted_playouts(
    state: GameState, n: int, seed: int | None, threads: int, rollout: Any = random_bot
) -> tuple[NDArray[np.int32], int]:
    """The scores, and how many moves were made."""
    if not isinstance(state, getattr(getattr(state, "game", None), "State", ())):
        raise wrong_type(state, "a state, such as a president.State or a king.State")
    kernels = kernels_of(state.game)
    if not (rollout is random_bot or rollout is heuristic_bot or is_policy(rollout)):
        name = getattr(rollout, "__name__", None) or shown(rollout)
        raise ConfigError(
            f"Playouts are compiled, so {name} cannot be their rollout. "
            "Pass random_bot, heuristic_bot or a function compiled by numba.njit."
        )
    n = checked_whole("n", n, 0, _MOST_GAMES)
    threads = checked_whole("threads", threads, 1, _MOST_THREADS)
    key = key_of(seed)
    scores = np.zeros((n, len(state.scores)), np.int32)
    if state.is_over:
        last: Any = state.results[-1] if state.results else None
        if last and last.deal_number == state.deal_number:
            scores[:] = last.scores
        return scores, 0
    tables = kernels.deal.tables_of(state.config)
    if is_policy(rollout):
        kernel = _policy_kernel(kernels, rollout, kernels.rollouts.any_turn(state.config))
    else:
        kernel = _random_kernel(kernels) if rollout is random_bot else _heuristic_kernel(kernels)
    start = packed(kernels.deal.position_of(state))
    calls = max(n // (_RANDOM_CHUNK if rollout is random_bot else _CHUNK), 1)

    def play(call: int) -> int:
        first, stop = n * call // calls, n * (call + 1) // calls
        return kernel(start, start.copy(), tables, key, first, scores[first:stop])

    if threads == 1 or calls == 1:
        return scores, sum(map(play, range(calls)))
    # Compile here, where Ctrl-C can interrupt it.
    kernel(start, start.copy(), tables, key, 0, scores[:0])
    return scores, _shared_sum(play, range(calls), min(threads, calls))


@functools.cache
def _random_kernel(kernels: Kernels) -> Callable[..., int]:
    return _playout_kernel(kernels, kernels.deal.play_out)


@functools.cache
def _heuristic_kernel(kernels: Kernels) -> Callable[..., int]:
    rollouts = kernels.rollouts

    @pasted
    def choose(p: Any, tables: Tables) -> int:
        return rollouts.choose(p, tables, 0)

    return _playout_kernel(kernels, _playing_out_by(kernels, choose))


@functools.lru_cache(maxsize=16)
def _policy_kernel(kernels: Kernels, policy: Any, any_turn: Any) -> Callable[..., int]:
    play_out = _playing_out_by(kernels, chooser_for(kernels, policy, any_turn))
    return _playout_kernel(kernels, play_out, on_disk=False)


def chooser_for(kernels: Kernels, policy: Any, any_turn: Any) -> Callable[[Any, Tables], int]:
    """What a kernel calls for the move of a user's policy, which it does not trust."""
    deal, rollouts = kernels.deal, kernels.rollouts
    # Compiled by itself first, it keeps its own options, and its mistakes are reported plainly.
    turn = (numba.typeof(any_turn),)  # type: ignore[no-untyped-call]
    policy.compile(turn)
    returns = policy.overloads[turn].signature.return_type
    if not isinstance(returns, numba.types.Integer):
        raise ConfigError(
            f"The policy {policy.__name__} must return an action id on every path, not {returns}."
        )
    illegal = f"The policy {policy.__name__} returned an id that is not a bit of turn.legal."

    @pasted
    def choose(p: Any, tables: Tables) -> Any:
        if rollouts.is_call(p):
            return rollouts.choose(p, tables, 0)
        move = np.int64(policy(rollouts.turn_of(p, tables, below(p, 1 << 30))))
        if not deal.is_legal(p, tables, int(move)):
            raise ValueError(illegal)
        return move

    return choose


def _playing_out_by(kernels: Kernels, choose: Callable[[Any, Tables], int]) -> Callable[..., int]:
    deal = kernels.deal

    @pasted
    def play_out(p: Any, tables: Tables) -> int:
        moves = 0
        while not deal.is_over(p):
            deal.await_move(p, tables)
            deal.step(p, tables, choose(p, tables))
            moves += 1
        return moves

    return play_out


def _playout_kernel(
    kernels: Kernels, play_out: Callable[[Any, Tables], int], *, on_disk: bool = True
) -> Callable[..., int]:
    deal = kernels.deal

    def play_games(start: Row, room: Row, tables: Tables, key: int, first: int, scores: Row) -> int:
        """Fills row ``i`` of ``scores`` with game ``first + i``, and returns the moves made."""
        moves = 0
        for row in range(len(scores)):
            room[0] = start[0]
            p = room[0]
            p.rng = seeded_state(key, first + row)
            moves += play_out(p, tables)
            for seat in range(scores.shape[1]):
                scores[row, seat] = deal.score(p, tables, seat)
        return moves

    return compiled(play_games, on_disk=on_disk)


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
