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
from cardrules.fast._jit import compiled, inlined
from cardrules.fast._kernels import Kernels, Row, Tables, choosers, kernels_of, packed
from cardrules.fast._rng import any_bit, below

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
    ids: Row


def past_of(world: Any, seats: Container[int]) -> Past:
    """The open moves of ``seats`` in a state's deal."""
    game, kernels = world.game, kernels_of(world.game)
    state = game.restore(attrs.evolve(game.snapshot(world), history=()))
    positions, ids, id_of = [], [], encoding.encoder(world.config).action_id
    for action in world.history if seats else ():
        if isinstance(action, kernels.rollouts.Open) and action.seat in seats:
            positions.append(kernels.deal.position_of(state))
            positions[-1].seat = action.seat
            ids.append(id_of(action))
        state = game.apply(state, action)
    last = kernels.deal.position_of(state)  # So that an empty array has the right type.
    return Past(packed(*positions, last)[:-1], np.array(ids, np.int64))


@functools.cache
def chain_kernel(kernels: Kernels) -> Callable[..., None]:
    deal = kernels.deal
    _, by_heuristic = choosers(deal, kernels.rollouts)

    @inlined
    def unexplained(tables: Tables, past: Past, held: Row, seat: int) -> int:
        count = 0
        for turn in range(len(past.ids)):
            p = past.positions[turn]
            if p.seat == seat:
                deal.redeal(p, tables, held)
                count += by_heuristic(p, tables, deal.plays(p, tables)) != past.ids[turn]
        return count

    def chain(start: Any, tables: Tables, past: Past, key: int, chain: Row, worlds: Row) -> None:
        """``chain`` has three rows: each seat's cards, those that it may swap, and room."""
        p, held, loose, misses = start[0], chain[0], chain[1], chain[2]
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
