"""Strategies for configs and house rules, drawn from the annotations of their classes."""

import contextlib
import functools
import types
import typing
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

import attrs
from hypothesis import strategies as st

from cardrules._core import annotations
from cardrules._core.cards import DECK, Card
from cardrules._core.errors import ConfigError, FormatError, nearest, shown
from cardrules._core.house_rules import built_in_rules, is_rule
from cardrules._core.protocols import Game
from cardrules._storage.option_text import option_types
from cardrules.testing._part import testing_part

C = TypeVar("C")
Strategy: TypeAlias = st.SearchStrategy[Any]

_CANDIDATES: Mapping[type, tuple[object, ...]] = {
    types.NoneType: (None,),
    bool: (False, True),
    int: (*range(14), -1),
    float: (30, 10, 0.5),
    Card: DECK,
}
"""The values that are tried for each type. The class's own checks say which of them it takes."""
_LONGEST_LIST = 4


def configs(game: Game[C, Any, Any, Any, Any, Any], /, **options: object) -> st.SearchStrategy[C]:
    """Configs of ``game``. A keyword fixes an option, or gives a strategy for it.

    In our games every option varies, as do the house rules and their parameters, and the matches
    are short. In another game each ``bool``, enum and ``Literal`` varies, and the rest keep their
    defaults.
    """
    config_type: Any = game.Config
    kinds = option_types(config_type)
    for name in options.keys() - kinds.keys():
        raise ConfigError(f"There is no option {shown(name)}. {nearest(name, kinds)}")
    given = st.fixed_dictionaries({name: as_strategy(value) for name, value in options.items()})
    if (part := testing_part(game)) is None:
        few = {name: st.from_type(kind) for name, kind in kinds.items() if _has_few_values(kind)}
        return _built(config_type, given, few)
    every = {**_field_values(config_type), **part.SHORT_MATCHES}
    house = {each.name for each in attrs.fields(config_type) if each.metadata["origin"] == "house"}
    plain = {name: values for name, values in every.items() if name not in house}
    # With every house option drawn freely, the game that most people play would never come up.
    some = {name: st.just(_KEEP) | every[name] if name in house else every[name] for name in every}
    return st.one_of([_built(config_type, given, each) for each in (plain, some, every)])


def as_strategy(value: object) -> Strategy:
    return value if isinstance(value, st.SearchStrategy) else st.just(value)


def _has_few_values(kind: Any) -> bool:
    return kind is bool or bool(annotations.listed_values(kind))


_KEEP = object()
"""Drawn in place of a value, it leaves a field at its default."""


@st.composite
def _built(draw: st.DrawFn, cls: Any, given: Strategy, varied: Mapping[str, Strategy]) -> Any:
    """A value of the class. A drawn field that does not fit with the others keeps its default."""
    arguments = draw(given)
    drawn = {name: draw(values) for name, values in varied.items() if name not in arguments}
    drawn = {name: value for name, value in drawn.items() if value is not _KEEP}
    with contextlib.suppress(ConfigError):
        return cls(**arguments, **drawn)
    if not _takes(cls, arguments) and (mended := _mended(cls, arguments)):
        arguments = draw(st.sampled_from(mended))
    for name, value in drawn.items():
        if _takes(cls, {name: value, **arguments}):
            arguments = {name: value, **arguments}
    return cls(**arguments)


def _mended(cls: Any, given: Mapping[str, object]) -> list[dict[str, object]]:
    """The ways in which one more number makes ``given`` fit, as a second deck does four jokers."""
    numbers = [field.argument for field in annotations.fields_of(cls) if field.kind is int]
    tried = [{name: value, **given} for name in numbers for value in _CANDIDATES[int]]
    return [arguments for arguments in tried if _takes(cls, arguments)]


def _takes(cls: Any, arguments: Mapping[str, object]) -> bool:
    try:
        cls(**arguments)
    except (ConfigError, FormatError):
        return False
    return True


@functools.cache
def _field_values(cls: Any) -> Mapping[str, Strategy]:
    fields = annotations.fields_of(cls)
    # A field can be tried alone only if all the others have defaults.
    can_try = not any(field.required for field in fields)

    def takes(name: str, value: object) -> bool:
        return not can_try or _takes(cls, {name: value})

    return {f.argument: _values(f.kind, functools.partial(takes, f.argument)) for f in fields}


def _values(kind: Any, takes: Callable[[Any], bool]) -> Strategy:
    """Values of an annotation, of those that the field ``takes``."""
    if len(choices := annotations.choices(kind)) > 1:
        return st.one_of([_values(choice, takes) for choice in choices])
    if collection := annotations.collection_of(kind):
        item = typing.get_args(kind)[0]
        items = _values(item, lambda value: takes(collection([value])))
        return st.lists(items, max_size=_LONGEST_LIST, unique=is_rule(item)).map(collection)
    if is_rule(kind):
        return st.one_of([_rules(cls) for cls in built_in_rules(kind)])
    taken = list(filter(takes, annotations.listed_values(kind) or _CANDIDATES.get(kind, ())))
    return st.sampled_from(taken) if taken else st.nothing()


def _rules(cls: Any) -> Strategy:
    values = _field_values(cls)
    required = [field.argument for field in annotations.fields_of(cls) if field.required]
    given = st.fixed_dictionaries({name: values[name] for name in required})
    return _built(cls, given.filter(functools.partial(_takes, cls)), values)
