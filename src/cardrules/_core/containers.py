"""Immutable containers for the fields of frozen values, and a sieve for lists of moves."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar, overload

from cardrules._core.printing import PrintedAsRepr

T = TypeVar("T")


def firsts(items: Iterable[T], kind_of: Callable[[T], Hashable]) -> list[T]:
    """The first item of each kind, in order."""
    found: dict[Hashable, T] = {}
    for item in items:
        found.setdefault(kind_of(item), item)
    return list(found.values())


class Log(PrintedAsRepr, Sequence[T]):
    """It equals, and hashes as, a tuple of its items, but appending does not copy them.

    A log is the first ``length`` items of a list that only ever grows, and that it shares with
    the logs before and after it. Only a log that branches off takes a copy.
    """

    __slots__ = ("_items", "_length")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items = list(items)
        self._length = len(self._items)

    def appended(self, item: T) -> Log[T]:
        if 0 < self._length == len(self._items):
            self._items.append(item)
            if self._items[self._length] is item:  # Another thread may have come first.
                return self._first(self._length + 1)
        return Log([*self, item])

    def head(self, length: int) -> Log[T]:
        """The first ``length`` items."""
        return self._first(min(max(length, 0), self._length))

    def _first(self, length: int) -> Log[T]:
        log: Log[T] = Log()
        log._items, log._length = self._items, length
        return log

    @property
    def last(self) -> T | None:
        return self._items[self._length - 1] if self._length else None

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self._length)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if isinstance(index, slice):
            return tuple([self._items[place] for place in range(self._length)[index]])
        if not -self._length <= index < self._length:
            raise IndexError(f"index {index} is outside a sequence of {self._length}")
        return self._items[index % self._length]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Log | tuple):
            return NotImplemented
        return self is other or (len(self) == len(other) and tuple(self) == tuple(other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Log, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))


K = TypeVar("K")
V = TypeVar("V")


class FrozenMapping(Mapping[K, V]):
    """It equals and prints as a dict. Unlike a ``MappingProxyType``, it hashes and pickles."""

    __slots__ = ("_items",)

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = ()) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._items,)

    def __repr__(self) -> str:
        return repr(self._items)
