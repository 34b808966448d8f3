"""A search's simulations in compiled code, in which the heuristic plays every seat."""

import functools
import importlib
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from cardrules import encoding
from cardrules._core.errors import ConfigError
from cardrules.bots._halving import Trial
from cardrules.bots._reading import CHAIN, chain_kernel, past_of
from cardrules.fast._games import Row
from cardrules.fast._jit import compiled
from cardrules.fast._luck import luck_of
from cardrules.fast._playouts import KERNELS
from cardrules.fast._records import local_copy, packed
from cardrules.fast._tables import Tables


@functools.cache
def _policy_of(game: Any) -> Any:
    return importlib.import_module(f"cardrules.bots._compiled_{game.name}")


@functools.cache
def _kernel(policy: Any) -> Callable[..., None]:
    def simulate(
        start: Any, tables: Tables, voids: int, worlds: Row, moves: Row, key: int, scores: Row
    ) -> None:
        for world in range(len(worlds)):
            for move in range(len(moves)):
                p = local_copy(start[0])
                p.luck = luck_of(key, world)
                policy.deal(p, tables, worlds[world])
                scores[world, move] = policy.play_out(p, tables, voids, moves[move])

    return compiled(simulate)


class Simulator:
    """For one view. A world is a row of each seat's cards, with those that it has played."""

    def __init__(self, view: Any, rng: random.Random) -> None:
        self._rng, self._config, self._policy = rng, view.config, _policy_of(view.game)
        self._draw = self._policy.worlds_of(view).loosely
        world = view.game.sample(view, rng)
        kernels = KERNELS[type(world)]
        self._tables, position = kernels.tables_of(view.config), kernels.position_of(world)
        position.seat = view.seat  # In quick mode, others may act too.
        self._start = packed(position)
        self._past, self._voids = past_of(world, view.seat, self._policy)

    def worlds(self) -> Iterator[Row]:
        while True:
            held, loose = self._draw(self._rng)
            chain = np.array([held, loose, held], np.int64)
            worlds = np.empty((CHAIN, len(held)), np.int64)
            key = self._rng.getrandbits(63)
            chain_kernel(self._policy)(self._start, self._tables, self._past, key, chain, worlds)
            yield from worlds

    def scores(self, worlds: Sequence[Row], moves: Sequence[Any]) -> list[list[int]]:
        """What the deal is worth to the seat, in each world and after each move."""
        ids = np.array([encoding.action_id(move, self._config) for move in moves], np.int64)
        scores, key = np.empty((len(worlds), len(ids)), np.int64), self._rng.getrandbits(63)
        _kernel(self._policy)(
            self._start, self._tables, self._voids, np.array(worlds), ids, key, scores
        )
        rows: list[list[int]] = scores.tolist()
        return rows


def serves(view: Any) -> bool:
    """Whether the kernels can play this view's options and rules."""
    try:
        KERNELS[view.game.State].tables_of(view.config)
    except ConfigError:
        return False
    return True


def trial(view: Any, moves: Sequence[Any], rng: random.Random) -> Trial:
    simulator = Simulator(view, rng)
    worlds = simulator.worlds()
    return lambda tried, n: simulator.scores([*islice(worlds, n)], [moves[each] for each in tried])


@functools.cache
def prepare(game: Any) -> None:
    """Compile, or load from the cache, before any clock starts."""
    state = game.new_game(seed=0)
    view = game.view(state, state.to_act[0])
    trial(view, view.legal_actions, random.Random(0))([0], 1)
