"""Plain data as the type that an annotation names. Nothing is coerced, and an error has a place."""

import contextlib
import functools
import math
import types
import typing
from collections.abc import Callable, Collection
from typing import Any

from cardrules._core import annotations
from cardrules._core.cards import Card
from cardrules._core.errors import FormatError, shown
from cardrules._core.numbers import whole_in
from cardrules._json.misfit import (
    Misfit,
    at,
    check_keys,
    object_in,
    require_keys,
    unexpected,
)
from cardrules._json.text import MOST_EXACT, SURROGATE, load
from cardrules._json.write import write


def read(data: Any, kind: Any) -> Any:
    return _reader_of(kind)(data, kind)


def read_fields(data: dict[str, Any], kind: Any, **given: object) -> Any:
    """Build a class from an object's fields. One that is ``given`` is not looked for."""
    every = annotations.fields_of(kind)
    arguments = {field.argument: given[field.name] for field in every if field.name in given}
    fields = {field.key: field for field in every if field.name not in given}
    check_keys(data, fields, [key for key, field in fields.items() if field.required])
    for key, value in data.items():
        if field := fields.get(key):
            reader = read_seed if field.is_seed else read
            arguments[field.argument] = at(key, reader, value, field.kind)
    try:
        return annotations.class_of(kind)(**arguments)
    except Exception as error:  # A game's own checks may raise anything.
        raise Misfit(str(error)) from error


def read_seed(data: Any, kind: Any) -> Any:
    number = whole_in(data) if isinstance(data, str) else None
    return read(data, kind) if number is None else number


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


def _card(data: Any, kind: object) -> Card:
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


def _collection(data: Any, kind: Any) -> Any:
    build, kinds = annotations.collection_of(kind), typing.get_args(kind)
    assert build is not None
    if build is dict:
        return {
            at(key, _key, key, kinds[0]): at(key, read, value, kinds[1])
            for key, value in object_in(data).items()
        }
    if type(data) is not list:
        raise unexpected("a list", data)
    if not annotations.is_fixed_tuple(kind):
        return build([at(index, read, item, kinds[0]) for index, item in enumerate(data)])
    if len(data) != len(kinds):
        raise Misfit(f"Expected {len(kinds)} items, not {len(data)}.")
    return tuple([at(index, read, item, kinds[index]) for index, item in enumerate(data)])


def _key(text: str, kind: Any) -> Any:
    """A key that is not text was written as its JSON."""
    with contextlib.suppress(FormatError, Misfit):
        if not isinstance(data := load(text), str):
            return read(data, kind)
    return read(text, kind)


def _tagged(data: Any, classes: dict[str, Any]) -> Any:
    require_keys(object_in(data), ["type"])
    kind = classes.get(data["type"]) if isinstance(data["type"], str) else None
    if kind is None:
        raise unexpected(" or ".join(classes), data["type"]).within("type")
    return read_fields({key: data[key] for key in data if key != "type"}, kind)


def _one_of(data: Any, readers: Collection[Callable[[Any], Any]]) -> Any:
    misfits = []
    for reader in readers:
        try:
            return reader(data)
        except Misfit as misfit:
            misfits.append(misfit)
    raise max(misfits, key=lambda misfit: len(misfit.path))


def _choice(kind: Any) -> Callable[[Any, Any], Any]:
    """The reader of a class with fields, a union, or an alias of either."""
    classes = {annotations.tag_of(c): c for c in annotations.classes_in(kind) if c is not Card}
    others = [c for c in annotations.choices(kind) if c is Card or not annotations.classes_in(c)]
    readers = [functools.partial(_tagged, classes=classes)] if classes else []
    for other in sorted(others, key=lambda each: (each is types.NoneType, each is str)):
        readers.append(functools.partial(read, kind=other))
    optional = types.NoneType in others
    return lambda data, _: None if optional and data is None else _one_of(data, readers)


@annotations.cached
def _reader_of(kind: Any) -> Callable[[Any, Any], Any]:
    if kind is Card:
        return _card
    if annotations.listed_values(kind):
        return _listed
    if kind in (str, bool, int, float, types.NoneType):
        return _scalar
    return _collection if annotations.collection_of(kind) else _choice(kind)
