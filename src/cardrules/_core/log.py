"""An immutable sequence that shares its past, for what grows all through a match."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias, TypeVar, overload

import attrs

from cardrules._core.printing import PrintedAsRepr

T = TypeVar("T")

# (length, item, previous node, a farther node). The far links are those of Myers's
# random-access stack: any earlier node is O(log n) hops away.
_Node: TypeAlias = tuple[int, Any, Any, Any]
_ROOT: _Node = (0, None, None, None)


def _pushed(node: _Node, item: object) -> _Node:
    length, _, _, far = node
    if far and far[3] and length - far[0] == far[0] - far[3][0]:
        return (length + 1, item, node, far[3])
    return (length + 1, item, node, node)


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class Log(PrintedAsRepr, Sequence[T]):
    """Appending costs the same at any length. It equals, and hashes as, a tuple of its items."""

    _last: _Node = _ROOT

    @staticmethod
    def of(items: Iterable[T]) -> Log[T]:
        if isinstance(items, Log):
            return items
        node = _ROOT
        for item in items:
            node = _pushed(node, item)
        return Log(node)

    def appended(self, item: T) -> Log[T]:
        return Log(_pushed(self._last, item))

    @property
    def last(self) -> T | None:
        item: T | None = self._last[1]
        return item

    def _node(self, length: int) -> _Node:
        node = self._last
        while node[0] > length:
            node = node[3] if node[3][0] >= length else node[2]
        return node

    def head(self, length: int) -> Log[T]:
        """The first ``length`` items, shared with this log."""
        return Log(self._node(max(length, 0)))

    def __len__(self) -> int:
        return self._last[0]

    def __reversed__(self) -> Iterator[T]:
        node = self._last
        while node[0]:
            yield node[1]
            node = node[2]

    def __iter__(self) -> Iterator[T]:
        return reversed(list(reversed(self)))

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if not isinstance(index, slice):
            if not -len(self) <= operator.index(index) < len(self):
                raise IndexError(f"index {index} is outside a sequence of {len(self)}")
            item: T = self._node(index % len(self) + 1)[1]
            return item
        start, stop, stride = index.indices(len(self))
        if stride != 1:
            return tuple(self)[index]
        backwards = zip(range(stop - start), reversed(self.head(stop)), strict=False)
        return tuple([item for _, item in backwards][::-1])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Log | tuple):
            return NotImplemented
        if isinstance(other, Log) and other._last is self._last:
            return True
        return len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Log.of, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))
