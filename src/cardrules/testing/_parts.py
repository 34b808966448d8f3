"""Taking a view or an event apart, to see all that it holds."""

import functools
import types
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from typing import Any

import attrs

from cardrules._core.cards import Card

_WHOLE = Card | str | bytes | Enum | type | types.ModuleType | types.FunctionType


def parts_of(
    value: object, skipped: Collection[object] = (), skipped_fields: tuple[str, ...] = ()
) -> Iterator[object]:
    """The value and all that it holds, private fields included."""
    waiting, met = [value], {id(part): part for part in skipped}
    while waiting:
        part = waiting.pop()
        if id(part) not in met:
            met[id(part)] = part
            yield part
            kind: type = type(part)
            waiting += _opener(kind, skipped_fields)(part)


@functools.cache
def _opener(kind: type, skipped_fields: tuple[str, ...]) -> Callable[[Any], Iterable[object]]:
    if issubclass(kind, _WHOLE) or kind in (int, bool, float, types.NoneType):
        return lambda part: ()
    if issubclass(kind, Mapping):
        return lambda part: [*part, *part.values()]
    if issubclass(kind, Sequence | Set):
        return list
    if attrs.has(kind):
        names = [field.name for field in attrs.fields(kind)]
    elif hasattr(kind, "__dataclass_fields__"):
        names = list(kind.__dataclass_fields__)
    elif kind.__module__.partition(".")[0] == "cardrules":
        return lambda part: ()
    else:
        return _attributes(kind)
    names = [name for name in names if name.lstrip("_") not in skipped_fields]
    return lambda part: [getattr(part, name) for name in names]


def _attributes(kind: type) -> Callable[[Any], Iterable[object]]:
    """Those of a plain class of the user's, whether in slots or in its ``__dict__``."""
    slots = [
        name
        for cls in kind.__mro__
        for name, member in vars(cls).items()
        if isinstance(member, types.MemberDescriptorType) and not name.startswith("__")
    ]
    return lambda part: [
        *getattr(part, "__dict__", {}).values(),
        *(getattr(part, name, None) for name in slots),
    ]
