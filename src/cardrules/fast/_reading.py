"""Reading the rivals: leaning a search's worlds towards the hands that explain their moves.

``sample`` gives every possible world the same chance. From one of those, a Metropolis chain swaps
hidden cards, never against what the rules prove. It visits a world in proportion to the chance
that the policy, with that world's cards, would have made the moves that the rivals made.
"""

import functools
import math
from collections.abc import Callable, Container
from typing import Any, NamedTuple

import attrs
import numpy as np

from cardrules import encoding
from cardrules._core.bits import count_bits
from cardrules.fast._jit import compiled, inlined
from cardrules.fast._kernels import Kernels, Row, Tables, kernels_of, packed
from cardrules.fast._rng import any_bit, below


class Past(NamedTuple):
    """The moves that the other seats have made in the open, in this deal."""

    positions: Any
    """Before each move. Only the hidden cards differ from world to world."""
    ids: Row


class Link(NamedTuple):
    """The world that a chain has reached. Each array has an entry for each seat."""

    held: Row
    loose: Row
    """The cards that it may swap."""
    kept: Row
    """The surprise at its moves in this world."""
    tried: Row
    """The same in the world that is proposed."""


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
    deal, rollouts = kernels.deal, kernels.rollouts
    _, first_swaps, swaps = rollouts.CHAIN

    def chain(start: Any, tables: Tables, past: Past, key: int, at: Link, worlds: Row) -> None:
        """Its first step swaps nothing, and finds the surprise at every seat's moves."""
        p, (held, loose, kept, tried) = start[0], at
        p.rng, traders = key, 0
        for seat in range(len(held)):
            traders |= (held[seat] & loose[seat] != 0) << seat
        for step in range(first_swaps + swaps * len(worlds)):
            seats, cards = _any_swap(p, traders, held, loose) if step else (-1, 0)
            _swap(held, seats, cards)
            for turn in range(len(past.ids)):
                then = past.positions[turn]
                if (seats >> then.seat) & 1:
                    deal.redeal(then, tables, held)
                    tried[then.seat] += rollouts.surprise(then, tables, past.ids[turn])
            if not _is_accepted(p, seats, kept, tried):
                _swap(held, seats, cards)
            for seat in range(worlds.shape[1]):
                worlds[max(step - first_swaps, 0) // swaps, seat] = held[seat]

    return compiled(chain)


@inlined
def _any_swap(p: Any, traders: int, held: Row, loose: Row) -> tuple[int, int]:
    """Two of the traders, and some cards of each that both could hold, as masks.

    Large swaps make the worlds differ while little is known, and small ones once much is.
    """
    if not traders & (traders - 1):
        return 0, 0
    a = any_bit(p, traders)
    b = any_bit(p, traders ^ (1 << a))
    of_a, of_b, cards = held[a] & loose[a] & loose[b], held[b] & loose[a] & loose[b], 0
    most = min(count_bits(of_a), count_bits(of_b))
    for _ in range(1 + below(p, (most + 1) // 2) if most else 0):
        cards |= 1 << any_bit(p, of_a & ~cards) | 1 << any_bit(p, of_b & ~cards)
    return (1 << a | 1 << b if cards else 0), cards


@inlined
def _swap(held: Row, seats: int, cards: int) -> None:
    for seat in range(len(held)):
        held[seat] ^= cards * ((seats >> seat) & 1)


@inlined
def _is_accepted(p: Any, seats: int, kept: Row, tried: Row) -> bool:
    """Metropolis's test. If it passes, what was tried is kept. Either way it is then cleared."""
    gain = 0.0
    for seat in range(len(kept)):
        gain += (kept[seat] - tried[seat]) * ((seats >> seat) & 1)
    passes = seats < 0 or below(p, 1 << 20) < (1 << 20) * math.exp(gain)
    for seat in range(len(kept)):
        if passes and (seats >> seat) & 1:
            kept[seat] = tried[seat]
        tried[seat] = 0
    return passes
