"""Whether JSON could give a class's values back, judged by its annotations."""

import types
import typing
from typing import Any

from cardrules._core import annotations
from cardrules._core.cards import Card
from cardrules._core.house_rules import is_rule

SCALARS = (bool, int, float, str, types.NoneType)


@annotations.cached
def check_storable(kind: Any) -> None:
    """Raise ``TypeError`` for a field that it could not. A state's ``game`` is not stored."""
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
