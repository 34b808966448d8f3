"""What the fields of a config or a rule hold, read from their annotations."""

import copy
import dataclasses
import functools
import types
import typing
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

import attrs

from cardrules._core import annotations
from cardrules._core.cards import DECK, Card, Rank
from cardrules._core.house_rules import HouseRule, given_rules, is_rule, rules_for
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import checked_game, wrong_type
from cardrules._storage.option_text import option_types

C = TypeVar("C")

TypeName: TypeAlias = Literal["flag", "integer", "number", "choice", "card", "rank", "rule", "text"]

_TYPE_NAMES: dict[Any, TypeName] = {
    bool: "flag",
    int: "integer",
    float: "number",
    Card: "card",
    Rank: "rank",
}
_FEW = range(21)
_BEYOND = (-1, 21, 25, 30, 50, 60, 100, 1000)


class Holds(NamedTuple):
    """A field's annotation, taken apart."""

    item: Any
    """The type of the value, or of each item of a list. Of a union, its first member."""
    is_list: bool
    is_optional: bool

    @property
    def type_name(self) -> TypeName:
        if self.item in _TYPE_NAMES:
            return _TYPE_NAMES[self.item]
        if is_rule(self.item):
            return "rule"
        return "choice" if annotations.listed_values(self.item) else "text"


def holds(owner: type, name: str) -> Holds:
    members = annotations.choices(option_types(owner)[name])
    first = next((member for member in members if member is not types.NoneType), types.NoneType)
    is_list = annotations.collection_of(first) not in (None, dict)
    item = annotations.choices(typing.get_args(first)[0])[0] if is_list else first
    return Holds(item, is_list, types.NoneType in members)


@functools.lru_cache(maxsize=1024)
def values_of(owner: type, name: str) -> tuple[Any, ...]:
    """All that the field, or an item of it, may be. Empty unless those are few."""
    held = holds(owner, name)
    if held.item is not int:
        listed = {bool: (True, False), Card: DECK}.get(held.item)
        return listed or annotations.listed_values(held.item)

    def is_taken(number: int) -> bool:
        value = (number,) if held.is_list else number
        return built(owner, {name: value}) is not None or _is_valid_alone(owner, name, value)

    return () if any(map(is_taken, _BEYOND)) else tuple(filter(is_taken, _FEW))


def _is_valid_alone(owner: type, name: str, value: object) -> bool:
    """Whether the field's own validator takes a value that other fields' defaults may rule out."""
    field: Any = attrs.fields_dict(owner).get(name) if attrs.has(owner) else None
    if field is None or field.validator is None:
        return False
    try:
        field.validator(
            built(owner, {}), field, field.converter(value) if field.converter else value
        )
    except Exception:  # A class's own checks may raise anything.
        return False
    return True


def built(owner: type[C], values: Mapping[str, Any]) -> C | None:
    """The class with these values and its defaults, or ``None`` if it will not have them."""
    try:
        return owner(**_by_argument(owner, values))
    except Exception:  # A class's own checks may raise anything.
        return None


def default_of(owner: Any, name: str) -> Any:
    """As the class holds it, after any converter. ``None`` if the field has no default."""
    if (plain := built(owner, {})) is not None:
        return getattr(plain, name)
    fields = attrs.fields(owner) if attrs.has(owner) else dataclasses.fields(owner)
    default = next(field.default for field in fields if field.name == name)
    is_value = default not in (attrs.NOTHING, dataclasses.MISSING)
    return copy.copy(default) if is_value and not hasattr(default, "factory") else None


def changed(config: C, values: Mapping[str, Any]) -> C:
    held = {name: getattr(config, name) for name in option_types(type(config))}
    return type(config)(**_by_argument(type(config), held | dict(values)))


def _by_argument(owner: type, values: Mapping[str, Any]) -> dict[str, Any]:
    fields = annotations.fields_of(owner)
    return {field.argument: values[field.name] for field in fields if field.name in values}


def rules_field(game: AnyGame) -> str | None:
    """The name of the option that holds the game's house rules, if it has one."""
    for name in option_types(game.Config):
        if (held := holds(game.Config, name)).is_list and is_rule(held.item):
            return name
    return None


def rule_classes(game: AnyGame, own: Iterable[Any]) -> dict[str, type[HouseRule]]:
    """By name, our rules for the game, and then those of ``own`` that are written for it."""
    given, field = given_rules(own), rules_field(game)
    return {} if field is None else rules_for(holds(game.Config, field).item, given)


def check_config(game: AnyGame, config: object) -> None:
    if not isinstance(config, checked_game(game).Config):
        raise wrong_type(config, f"a Config of {game.name}")
