"""Building an observation quickly, as our games do.

A call to NumPy costs as much as a whole move of the engine, and an observation has some twenty
parts. So each part is made as *cells*, the bytes of its ``float32`` values. Cells can be kept and
looked up, and NumPy is called once, on all of them joined.
"""

import functools
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from operator import itemgetter
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

V = TypeVar("V")

Cells: TypeAlias = bytes
Floats: TypeAlias = "array[float]"
"""Cells that can be written one by one."""
Row: TypeAlias = NDArray[np.float32]

kept = functools.lru_cache(maxsize=4096)
"""Keeps the cells that a function made most lately."""

_FLOAT32 = np.dtype(np.float32)
_JOINED = bytearray().join


class RowObserver(ABC, Generic[V]):
    """An observer that makes the whole array at once."""

    parts: Mapping[str, int]

    @abstractmethod
    def cells(self, view: V) -> Iterable["Cells | Floats"]:
        """The cells of every part, in order."""

    def row(self, view: V) -> Row:
        return np.frombuffer(_JOINED(self.cells(view)), _FLOAT32)

    def observe(self, view: V, parts: Mapping[str, Row]) -> None:
        row = self.row(view)
        for name, size in self.parts.items():
            parts[name][:], row = row[:size], row[size:]


def cells(values: Iterable[float]) -> Cells:
    return array("f", values).tobytes()


@kept
def one_hot(size: int, place: int | None) -> Cells:
    return cells([each == place for each in range(size)])


def seat_flags(seats: tuple[int, ...], players: int, viewer: int) -> Cells:
    """1 for each of ``seats``, from the viewer clockwise."""
    return cells([(viewer + step) % players in seats for step in range(players)])


def clipped(values: Iterable[int], over: int) -> list[float]:
    return [max(-1, min(value / over, 1)) for value in values]


@functools.lru_cache(maxsize=64)
def fractions(over: int) -> list[Cells]:
    """For each count up to ``over``, the cell of ``count / over``."""
    return [cells([count / over]) for count in range(over + 1)]


@functools.cache
def rotations(players: int) -> tuple[Callable[[Sequence[Any]], tuple[Any, ...]], ...]:
    """For each viewer, what puts a list by seat into the order that starts at the viewer."""
    seats = list(range(players))
    return tuple(itemgetter(*seats[viewer:], *seats[:viewer]) for viewer in seats)


def mask_cells(
    of_four: Callable[[int], Iterable[float]], of_jokers: Callable[[int], Iterable[float]]
) -> Callable[[int], Cells]:
    """From a mask of cards to cells, given the values of each four bits and of the jokers' two."""
    fours = [cells(of_four(bits)) for bits in range(16)]
    eights = [low + high for high, low in product(fours, repeat=2)]
    last = [four + cells(of_jokers(jokers)) for jokers in range(4) for four in fours]

    def of_mask(mask: int) -> Cells:
        g, f, e, d, c, b, a = mask.to_bytes(7)
        return b"".join((eights[a], eights[b], eights[c], eights[d], eights[e], eights[f], last[g]))

    return of_mask
