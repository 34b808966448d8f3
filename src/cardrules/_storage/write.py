"""Values as plain data. Each object carries its class's name as ``type``."""

import math
import numbers
from collections.abc import Callable, Mapping, Sequence, Set
from enum import Enum
from typing import Any

from cardrules._core.annotations import cached, fields_of, has_fields, tag_of
from cardrules._core.cards import Card, Rank
from cardrules._core.errors import FormatError, shown
from cardrules._core.house_rules import HouseRule, stored_name
from cardrules._storage.storable import check_storable
from cardrules._storage.text import MOST_EXACT, SURROGATE, dump


def write(value: object) -> Any:
    return _writer_of(value.__class__)(value)


def write_fields(value: object, without: str = "") -> dict[str, Any]:
    data = {}
    for field in fields_of(value.__class__):
        if field.name != without:
            held = getattr(value, field.name)
            data[field.key] = str(held) if field.is_seed and type(held) is int else write(held)
    return data


def _scalar(value: object) -> object:
    if isinstance(value, Card | Rank):
        return str(value)
    if isinstance(value, Enum):
        return write(value.value)
    if isinstance(value, str) and SURROGATE.search(value):
        raise FormatError(f"JSON cannot hold {shown(value)}: it has half of a surrogate pair.")
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        whole = int(value)
        if abs(whole) >= 10**100:
            raise FormatError("A number of more than 100 digits cannot be stored.")
        return whole if abs(whole) <= MOST_EXACT else str(whole)
    if isinstance(value, numbers.Real):
        if not math.isfinite(value):
            raise FormatError(f"JSON has no number {shown(value)}.")
        return float(value)
    raise TypeError(f"JSON cannot hold {shown(value)}.")


def _key(key: object) -> str:
    written = write(key)
    return written if isinstance(written, str) else dump(written)


@cached
def _writer_of(cls: type) -> Callable[[Any], Any]:
    if issubclass(cls, Card | Enum | str | bytes):
        return _scalar
    if issubclass(cls, HouseRule):
        stored_name(cls)
        check_storable(cls)
    if has_fields(cls):
        return lambda value: {"type": tag_of(cls), **write_fields(value)}
    if issubclass(cls, Mapping):
        return lambda items: {_key(key): write(item) for key, item in items.items()}
    if issubclass(cls, Set):
        return lambda items: sorted(map(write, items), key=dump)
    if issubclass(cls, Sequence):
        return lambda items: [write(item) for item in items]
    return _scalar
