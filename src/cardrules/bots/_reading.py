"""Reading the rivals: leaning a search's worlds towards the hands that explain their moves.

``sample`` gives every possible world the same chance. From one of those, a Metropolis chain swaps
hidden cards, never against what the rules prove. Each past move that the heuristic would not have
made with a world's cards makes that world less likely, but none rules it out.
"""

import functools
from collections.abc import Callable, Container
from typing import Any, NamedTuple

import attrs
import numpy as np

from cardrules import encoding
from cardrules.fast._games import Row
from cardrules.fast._jit import compiled, inlined
from cardrules.fast._playouts import KERNELS
from cardrules.fast._records import local_copy, packed
from cardrules.fast._rng import any_bit, below
from cardrules.fast._tables import Tables

CHAIN = 32
"""The worlds taken from one chain."""
_FIRST_SWAPS, _SWAPS = 60, 3
"""How many swaps are proposed before a chain's first world, and before each later one."""
_ODDS = 0.05
"""What one unexplained move does to a world's chance."""


class Past(NamedTuple):
    """The moves that the other seats have made in the open, in this deal."""

    positions: Any
    """Before each move. Only the hidden cards differ from world to world."""
    voids: Row
    ids: Row


def past_of(world: Any, seats: Container[int], side: Any) -> tuple[Past, int]:
    """The moves of ``seats``, and the voids as they are now."""
    game, kernels = world.game, KERNELS[type(world)]
    state = game.restore(attrs.evolve(game.snapshot(world), history=()))
    positions, notes, voids = [], [], 0
    id_of = encoding.encoder(world.config).action_id
    for action in world.history:
        if isinstance(action, side.Open):
            p, move = kernels.position_of(state), id_of(action)
            p.seat = action.seat
            if p.seat in seats:
                positions.append(p)
                notes.append((voids, move))
            voids = side.voids_after(p, voids, move)
        state = game.apply(state, action)
    last = kernels.position_of(state)  # So that an empty array has the right type.
    columns = np.array(notes, np.int64).reshape(-1, 2).T.copy()
    return Past(packed(*positions, last)[:-1], *columns), voids


@functools.cache
def chain_kernel(side: Any) -> Callable[..., None]:
    @inlined
    def unexplained(tables: Tables, past: Past, held: Row, seat: int) -> int:
        count = 0
        for turn in range(len(past.ids)):
            if past.positions[turn].seat == seat:
                p = local_copy(past.positions[turn])
                side.deal(p, tables, held)
                count += side.heuristic.choose(p, tables, past.voids[turn]) != past.ids[turn]
        return count

    def chain(start: Any, tables: Tables, past: Past, key: int, chain: Row, worlds: Row) -> None:
        """``chain`` has three rows: each seat's cards, those that it may swap, and room."""
        p, held, loose, misses = local_copy(start[0]), chain[0], chain[1], chain[2]
        p.rng, seats = key, 0
        for seat in range(len(held)):
            misses[seat] = unexplained(tables, past, held, seat)
            seats |= (held[seat] & loose[seat] != 0) << seat
        for world in range(len(worlds)):
            for _ in range(_SWAPS if world else _FIRST_SWAPS):
                if seats & (seats - 1):
                    a = any_bit(p, seats)
                    b = any_bit(p, seats ^ (1 << a))
                    cards = _any_pair(p, held[a], held[b], loose[a] & loose[b])
                    held[a] ^= cards
                    held[b] ^= cards
                    of_a, of_b = (
                        unexplained(tables, past, held, a),
                        unexplained(tables, past, held, b),
                    )
                    if below(p, 1000) < 1000 * _ODDS ** (of_a + of_b - misses[a] - misses[b]):
                        misses[a], misses[b] = of_a, of_b
                    else:
                        held[a] ^= cards
                        held[b] ^= cards
            for seat in range(len(held)):
                worlds[world, seat] = held[seat]

    return compiled(chain)


@inlined
def _any_pair(p: Any, one: int, other: int, loose: int) -> int:
    """A loose card of each hand, or no cards if either has none."""
    if not one & loose or not other & loose:
        return 0
    return (1 << any_bit(p, one & loose)) | (1 << any_bit(p, other & loose))
