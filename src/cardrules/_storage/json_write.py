"""Values as plain data. Each object carries its class's name as ``type``."""

import math
import numbers
from collections.abc import Mapping, Sequence, Set
from enum import Enum
from typing import Any

import cattrs

from cardrules._core.cards import Card, Rank
from cardrules._core.errors import FormatError, shown
from cardrules._storage.annotations import fields_of, has_fields, tag_of
from cardrules._storage.json_text import MOST_EXACT, SURROGATE, dump


def write(value: object) -> Any:
    return _converter.unstructure(value)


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


_converter = cattrs.BaseConverter()
_converter.register_unstructure_hook_func(lambda cls: True, _scalar)
_converter.register_unstructure_hook_func(
    lambda cls: issubclass(cls, Sequence), lambda items: [write(item) for item in items]
)
_converter.register_unstructure_hook_func(
    lambda cls: issubclass(cls, Set), lambda items: sorted(map(write, items), key=dump)
)
_converter.register_unstructure_hook_func(
    lambda cls: issubclass(cls, Mapping),
    lambda items: {_key(k): write(v) for k, v in items.items()},
)
_converter.register_unstructure_hook_func(
    has_fields, lambda value: {"type": tag_of(type(value)), **write_fields(value)}
)
for _cls in (Card, Enum, str, bytes):
    _converter.register_unstructure_hook(_cls, _scalar)
