"""Values as plain data, and whether a class's annotations would let them be read back.

Each object carries its class's name as ``type``.
"""

import math
import numbers
import types
import typing
from collections.abc import Callable, Mapping, Sequence, Set
from enum import Enum
from typing import Any

from cardrules._core import annotations
from cardrules._core.cards import Card, Rank
from cardrules._core.errors import FormatError, shown
from cardrules._core.house_rules import HouseRule, is_rule, stored_name
from cardrules._storage.json_text import MOST_EXACT, SURROGATE, dump

SCALARS = (bool, int, float, str, types.NoneType)


def write(value: object) -> Any:
    return _writer_of(value.__class__)(value)


def write_fields(value: object, without: str = "") -> dict[str, Any]:
    data = {}
    for field in annotations.fields_of(value.__class__):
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


@annotations.cached
def _writer_of(cls: type) -> Callable[[Any], Any]:
    if issubclass(cls, Card | Enum | str | bytes):
        return _scalar
    if issubclass(cls, HouseRule):
        stored_name(cls)
        check_storable(cls)
    if annotations.has_fields(cls):
        return lambda value: {"type": annotations.tag_of(cls), **write_fields(value)}
    if issubclass(cls, Mapping):
        return lambda items: {_key(key): write(item) for key, item in items.items()}
    if issubclass(cls, Set):
        return lambda items: sorted(map(write, items), key=dump)
    if issubclass(cls, Sequence):
        return lambda items: [write(item) for item in items]
    return _scalar


@annotations.cached
def check_storable(kind: Any) -> None:
    """Raise ``TypeError`` for a field that JSON could not give back.

    A state's ``game`` is not stored.
    """
    _check_fields(kind, {kind}, without="game")


def _check_fields(kind: Any, seen: set[Any], without: str = "") -> None:
    for field in annotations.fields_of(kind):
        if field.name != without:
            _check(field.kind, f"{annotations.class_of(kind).__name__}.{field.name}", seen)


def _check(kind: Any, field: str, seen: set[Any]) -> None:
    for choice in annotations.choices(kind):
        if choice in (*SCALARS, Card, ...) or is_rule(choice) or annotations.listed_values(choice):
            continue
        if classes := annotations.classes_in(choice):
            for cls in classes:
                if cls not in seen:
                    seen.add(cls)
                    _check_fields(cls, seen)
        elif annotations.collection_of(choice):
            for item in typing.get_args(choice):
                _check(item, field, seen)
        else:
            raise TypeError(
                f"JSON cannot hold {field}: {choice!r}. Annotate it with bool, int, float, str, "
                "None, Card, an enum, an attrs class, a dataclass, or a collection or union of "
                "those."
            )
