"""Building an observation quickly, as our games do.

A call to NumPy costs as much as a whole move of the engine, and an observation has some twenty
parts. So each part is made as *cells*, the bytes of its ``float32`` values. Cells can be kept and
looked up, and NumPy is called once, on all of them joined.
"""

import functools
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import getitem, itemgetter
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

V = TypeVar("V")
T = TypeVar("T")

Cells: TypeAlias = bytes
Row: TypeAlias = NDArray[np.float32]

kept = functools.lru_cache(maxsize=4096)
"""Keeps the cells that a function made most lately."""

_FLOAT32 = np.dtype(np.float32)
_JOINED = bytearray().join
_MASK_BYTES = 7


class RowObserver(ABC, Generic[V]):
    """An observer that makes the whole array at once."""

    parts: Mapping[str, int]

    @abstractmethod
    def cells(self, view: V) -> Iterable[Cells]:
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


@kept
def seat_flags(seats: tuple[int, ...], players: int, viewer: int) -> Cells:
    """1 for each of ``seats``, from the viewer clockwise."""
    return cells([(viewer + step) % players in seats for step in range(players)])


def clipped(values: Iterable[int], over: int) -> list[float]:
    return [max(-1, min(value / over, 1)) for value in values]


@functools.lru_cache(maxsize=64)
def fractions(over: int, most: int) -> Callable[[int], Cells]:
    """From a count, up to ``most``, to the cell of ``count / over``."""
    return [cells([count / over]) for count in range(most + 1)].__getitem__


@functools.cache
def rotations(players: int) -> tuple[Callable[[Sequence[Any]], tuple[Any, ...]], ...]:
    """For each viewer, what puts a list by seat into the order that starts at the viewer."""
    seats = list(range(players))
    return tuple(itemgetter(*seats[viewer:], *seats[:viewer]) for viewer in seats)


def mask_cells(values: Callable[[int, int], Iterable[float]]) -> Callable[[int], Cells]:
    """From a mask of cards to cells. ``values(place, byte)`` says what each of its bytes gives."""
    tables = [[cells(values(place, byte)) for byte in range(256)] for place in range(_MASK_BYTES)]

    @kept
    def of_mask(mask: int) -> Cells:
        return b"".join(map(getitem, tables, mask.to_bytes(_MASK_BYTES, "little")))

    return of_mask


class Tally(Generic[T]):
    """A summary of a deal's public history, which ``add(summary, entries)`` extends.

    The next view usually continues the last one's history, and then only what is new is read.
    """

    def __init__(self, empty: T, add: Callable[[T, tuple[Any, ...]], T]) -> None:
        self._empty, self._add = empty, add
        self._last: tuple[tuple[Any, ...], T] = (), empty  # One value, so threads can share it.

    def of(self, history: tuple[Any, ...]) -> T:
        known, summary = self._last
        if history[: len(known)] != known:
            known, summary = (), self._empty
        summary = self._add(summary, history[len(known) :])
        self._last = history, summary
        return summary
