"""Plain data as the type that an annotation names. Nothing is coerced, and an error has a place."""

import contextlib
import functools
import math
import types
import typing
from collections.abc import Callable, Mapping
from typing import Any

import attrs

from cardrules._core import annotations
from cardrules._core.cards import Card
from cardrules._core.errors import FormatError, shown
from cardrules._core.house_rules import RuleClasses, UnknownRule, is_rule, rules_for
from cardrules._core.options import whole_in
from cardrules._storage.json_text import (
    MOST_EXACT,
    SURROGATE,
    Misfit,
    at,
    check_keys,
    load,
    object_in,
    require_keys,
    unexpected,
)
from cardrules._storage.write import SCALARS, check_storable, write


@attrs.frozen
class Reader:
    rules: RuleClasses = ()
    """The classes of house rules that the data may name, besides ours."""

    def read(self, data: Any, kind: Any) -> Any:
        return _method_for(kind)(self, data, kind)

    def fields(self, data: dict[str, Any], kind: Any, **given: object) -> Any:
        """Build a class from an object's fields. One that is ``given`` is not looked for."""
        check_storable(kind)
        every = annotations.fields_of(kind)
        arguments = {field.argument: given[field.name] for field in every if field.name in given}
        fields = {field.key: field for field in every if field.name not in given}
        check_keys(data, fields, [key for key, field in fields.items() if field.required])
        for key, value in data.items():
            field = fields[key]
            reader = read_seed if field.is_seed else self.read
            arguments[field.argument] = at(key, reader, value, field.kind)
        try:
            return annotations.class_of(kind)(**arguments)
        except Exception as error:  # A game's own checks may raise anything.
            raise Misfit(str(error)) from error

    def tagged(self, data: Any, classes: Mapping[str, Any]) -> Any:
        """An object of the class that its ``type`` names."""
        require_keys(object_in(data), ["type"])
        kind = classes.get(data["type"]) if isinstance(data["type"], str) else None
        if kind is None:
            raise unexpected(" or ".join(classes), data["type"]).within("type")
        return self.fields({key: data[key] for key in data if key != "type"}, kind)

    def _rule(self, data: Any, kind: Any) -> Any:
        require_keys(object_in(data), ["type"])
        known, name = rules_for(kind, self.rules), at("type", read, data["type"], str)
        if name not in known:
            raise Misfit(UnknownRule(name, known).for_readers()).within("type")
        return self.tagged(data, known)

    def _collection(self, data: Any, kind: Any) -> Any:
        build, kinds = annotations.collection_of(kind), typing.get_args(kind)
        assert build is not None
        if build is dict:
            return self._mapping(object_in(data), *kinds)
        if type(data) is not list:
            raise unexpected("a list", data)
        if not annotations.is_fixed_tuple(kind):
            return build([at(index, self.read, item, kinds[0]) for index, item in enumerate(data)])
        if len(data) != len(kinds):
            raise Misfit(f"Expected {len(kinds)} items, not {len(data)}.")
        return tuple([at(index, self.read, item, kinds[index]) for index, item in enumerate(data)])

    def _mapping(self, data: dict[str, Any], key_kind: Any, value_kind: Any) -> dict[Any, Any]:
        found = {}
        for text, value in data.items():
            if (key := at(text, self._key, text, key_kind)) in found:
                raise Misfit("Another key is a spelling of the same.").within(text)
            found[key] = at(text, self.read, value, value_kind)
        return found

    def _key(self, text: str, kind: Any) -> Any:
        """A key that is not text was written as its JSON."""
        with contextlib.suppress(FormatError, Misfit):
            if not isinstance(data := load(text), str):
                return self.read(data, kind)
        return self.read(text, kind)

    def _choice(self, data: Any, kind: Any) -> Any:
        """A class with fields, a union, or an alias of either."""
        classes, others = _alternatives(kind)
        if data is None and types.NoneType in others:
            return None
        attempts = [functools.partial(self.read, data, other) for other in others]
        if classes and (isinstance(data, dict) or others in ((), (types.NoneType,))):
            attempts.insert(0, functools.partial(self.tagged, data, classes))
        misfits = []
        for attempt in attempts:
            try:
                return attempt()
            except Misfit as misfit:
                misfits.append(misfit)
        raise max(misfits, key=lambda misfit: len(misfit.path))


read = Reader().read
"""For data that holds no rule of a user's."""


def read_seed(data: Any, kind: Any) -> Any:
    number = whole_in(data) if isinstance(data, str) else None
    return read(data, kind) if number is None else number


@annotations.cached
def _method_for(kind: Any) -> Callable[[Reader, Any, Any], Any]:
    if kind is Card:
        return lambda _, data, kind: _card(data)
    if annotations.listed_values(kind):
        return lambda _, data, kind: _listed(data, kind)
    if kind in SCALARS:
        return lambda _, data, kind: _scalar(data, kind)
    if is_rule(kind):
        return Reader._rule
    return Reader._collection if annotations.collection_of(kind) else Reader._choice


@annotations.cached
def _alternatives(kind: Any) -> tuple[dict[str, Any], tuple[Any, ...]]:
    """The classes by their tags, and the other types in the order to try them."""
    classes = {annotations.tag_of(c): c for c in annotations.classes_in(kind) if c is not Card}
    others = [c for c in annotations.choices(kind) if c is Card or not annotations.classes_in(c)]
    return classes, tuple(sorted(others, key=lambda each: (each is types.NoneType, each is str)))


def _scalar(data: Any, kind: Any) -> Any:
    if kind is str and type(data) is str and SURROGATE.search(data):
        raise Misfit(f"{shown(data)} holds half of a surrogate pair, which is no character.")
    if kind in (int, float):
        return _number(data, kind)
    if type(data) is not kind:
        raise unexpected({str: "text", bool: "true or false"}.get(kind, "null"), data)
    return data


def _number(data: Any, kind: Any) -> Any:
    if type(data) is str and abs(number := whole_in(data) or 0) > MOST_EXACT:
        return number
    wanted = "a whole number" if kind is int else "a number"
    if type(data) not in (int, float) or math.isnan(data):
        raise unexpected(wanted, data)
    if math.isinf(data):
        raise Misfit("The number is too large.")
    if kind is int and abs(data) > MOST_EXACT:
        raise Misfit("The number is too large to be exact in JSON. Write it as text.")
    if kind is int and data % 1:
        raise unexpected(wanted, data)
    return int(data) if kind is int else data


def _card(data: Any) -> Card:
    if type(data) is not str:
        raise unexpected('a card such as "Th"', data)
    try:
        return Card.parse(data)
    except FormatError as error:
        raise Misfit(str(error)) from None


def _listed(data: Any, kind: Any) -> Any:
    values = annotations.listed_values(kind)
    for value in values:
        if type(written := write(value)) is type(data) and written == data:
            return value
    raise unexpected(f"one of {', '.join(str(write(value)) for value in values)}", data)
