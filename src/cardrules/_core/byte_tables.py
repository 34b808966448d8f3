"""From a mask of cards to the plays that they make, a byte of the mask at a time."""

from collections.abc import Callable, Iterable
from typing import TypeAlias, TypeVar

T = TypeVar("T")

ByteTables: TypeAlias = tuple[tuple[tuple[T, ...], ...], ...]


def byte_tables(
    plays_of_half: Callable[[int], Iterable[T]], last: tuple[T, ...] = ()
) -> ByteTables[T]:
    """``plays_of_half`` gets cards within one group of four bits. ``last`` ends every look-up."""
    halves = [[tuple(plays_of_half(n << shift)) for n in range(16)] for shift in range(0, 52, 4)]
    halves.append([last])
    return tuple(
        tuple(low + high for high in highs for low in lows)
        for lows, highs in zip(halves[::2], halves[1::2], strict=True)
    )


def look_up(tables: ByteTables[T], cards: int) -> tuple[T, ...]:
    g, f, e, d, c, b, a = cards.to_bytes(7)
    for_a, for_b, for_c, for_d, for_e, for_f, for_g = tables
    return for_a[a] + for_b[b] + for_c[c] + for_d[d] + for_e[e] + for_f[f] + for_g[g]
