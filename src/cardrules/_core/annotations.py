"""Reading a game's annotations: which classes it has, and what their fields hold."""

import contextlib
import dataclasses
import functools
import sys
import types
import typing
from collections import abc
from enum import Enum, Flag
from typing import Any, NamedTuple

import attrs

from cardrules._core.cards import Card, as_card, words
from cardrules._core.containers import FrozenMapping
from cardrules._core.errors import ConfigError, shown
from cardrules._core.house_rules import HouseRule, snake_case
from cardrules._core.options import plain_int

T = typing.TypeVar("T")

_RESERVED = ("format", "game", "type")
_WRAPPERS = (typing.Annotated, typing.Final)
_COLLECTIONS: dict[Any, type] = {
    **dict.fromkeys((tuple, abc.Sequence, abc.Collection), tuple),
    **dict.fromkeys((frozenset, abc.Set), frozenset),
    **dict.fromkeys((dict, abc.Mapping), dict),
    list: list,
    set: set,
}


def cached(function: abc.Callable[[Any], T]) -> abc.Callable[[Any], T]:
    """``functools.cache``, typed so that a class is known to be hashable."""
    return functools.cache(function)


class Field(NamedTuple):
    name: str
    argument: str
    """Its name in the constructor."""
    key: str
    """Its name in JSON."""
    kind: Any
    required: bool

    @property
    def is_seed(self) -> bool:
        return self.argument == "seed" and int in choices(self.kind)


def bare(kind: Any) -> Any:
    """The type under any ``Annotated``, ``Final``, ``NewType`` or ``type`` statement."""
    if typing.get_origin(kind) in _WRAPPERS:
        return bare(typing.get_args(kind)[0])
    if isinstance(kind, typing.NewType):
        return bare(kind.__supertype__)
    if type(kind).__name__ == "TypeAliasType":
        return bare(kind.__value__)
    return types.NoneType if kind is None else kind


def choices(kind: Any) -> tuple[Any, ...]:
    """The members of a union, or else the type alone."""
    kind = bare(kind)
    if typing.get_origin(kind) not in (types.UnionType, typing.Union):
        return (kind,)
    return tuple(choice for member in typing.get_args(kind) for choice in choices(member))


def class_of(kind: Any) -> Any:
    """``Box`` for ``Box[int]``."""
    return kind if type(kind) is type else typing.get_origin(kind) or kind


def has_fields(kind: Any) -> bool:
    cls = class_of(kind)
    return isinstance(cls, type) and (
        attrs.has(cls) or dataclasses.is_dataclass(cls) or hasattr(cls, "_field_defaults")
    )


def collection_of(kind: Any) -> type | None:
    """The class to build for an annotation such as ``Sequence[int]``."""
    return _COLLECTIONS.get(typing.get_origin(kind)) if typing.get_args(kind) else None


def is_fixed_tuple(kind: Any) -> bool:
    return typing.get_origin(kind) is tuple and ... not in typing.get_args(kind)


def listed_values(kind: Any) -> tuple[Any, ...]:
    """The members of an enum, or the values of a ``Literal``. Empty for any other type."""
    if typing.get_origin(kind) is typing.Literal:
        return typing.get_args(kind)
    is_enum = isinstance(kind, type) and issubclass(kind, Enum) and not issubclass(kind, Flag)
    return tuple(kind) if is_enum else ()


@cached
def tag_of(kind: Any) -> str:
    """``trick_closed`` for ``TrickClosed``."""
    return snake_case(class_of(kind).__name__)


@cached
def classes_in(kind: Any) -> tuple[Any, ...]:
    """The classes with fields that a type allows, subclasses included.

    House rules are left out, since only those that a caller names may be read.
    """
    found: dict[tuple[str, str], Any] = {}
    pending = list(choices(kind))
    for each in pending:
        cls = class_of(each)
        if isinstance(cls, type) and issubclass(cls, HouseRule):
            continue
        if has_fields(cls):  # Adding slots remakes a class: the later of the two is the real one.
            found[cls.__module__, cls.__qualname__] = each
        if (
            isinstance(cls, type)
            and cls is not Card
            and cls.__module__.partition(".")[0] not in sys.stdlib_module_names
        ):
            pending += type.__subclasses__(cls)
    return tuple(found.values())


@cached
def fields_of(kind: Any) -> tuple[Field, ...]:
    """The fields that the constructor takes. Any other is derived, and so is not stored."""
    cls = class_of(kind)
    variables = _variables(kind)
    return tuple(
        Field(name, argument, _key(argument), _filled(_hint(cls, name), variables), required)
        for name, argument, required in _declared(cls)
    )


def _declared(cls: Any) -> abc.Iterator[tuple[str, str, bool]]:
    """Each field's ``name``, ``argument`` and ``required``."""
    if attrs.has(cls):
        for field in attrs.fields(cls):
            if field.init:
                yield field.name, field.alias, field.default is attrs.NOTHING
    elif dataclasses.is_dataclass(cls):
        for own in dataclasses.fields(cls):
            if own.init:
                required = own.default is own.default_factory is dataclasses.MISSING
                yield own.name, own.name, required
    else:
        yield from ((name, name, name not in cls._field_defaults) for name in cls._fields)


def _key(argument: str) -> str:
    return f"{argument}_" if argument.rstrip("_") in _RESERVED else argument


def _hint(cls: type, name: str) -> Any:
    """One field's annotation. Those of class variables may name what is never imported.

    If this one does, the ``NameError`` stands in for it, and is shown when the field is refused.
    """
    for base in cls.__mro__:
        if name in (written := _written_annotations(base)):
            holder = types.SimpleNamespace(__annotations__={name: written[name]})
            names = {**vars(base), **getattr(sys.modules.get(base.__module__), "__dict__", {})}
            own = {each.__name__: each for each in (cls, *getattr(base, "__type_params__", ()))}
            try:
                return typing.get_type_hints(holder, names, own)[name]
            except NameError as error:
                return error
    return Any


def _written_annotations(cls: type) -> abc.Mapping[str, Any]:
    """From Python 3.14 they are evaluated when asked for, and one unknown name would fail all."""
    if sys.version_info >= (3, 14):
        import annotationlib

        return annotationlib.get_annotations(cls, format=annotationlib.Format.FORWARDREF)
    return getattr(cls, "__annotations__", {})


def _variables(kind: Any) -> dict[Any, Any]:
    """What each type variable of a generic class, or of its bases, stands for."""
    cls = class_of(kind)
    known = dict(zip(getattr(cls, "__parameters__", ()), typing.get_args(kind), strict=False))
    for base in getattr(cls, "__orig_bases__", ()):
        if has_fields(base):
            known = _variables(_filled(base, known)) | known
    return known


def _filled(kind: Any, variables: dict[Any, Any]) -> Any:
    if isinstance(kind, typing.TypeVar):
        return variables.get(kind, kind)
    if typing.get_origin(kind) and (free := getattr(kind, "__parameters__", ())):
        return kind[tuple(variables.get(each, each) for each in free)]
    return kind


def with_fields_as_annotated(value: T) -> T:
    """The value with each field converted to its annotated type, as reading it back would give it.

    A field that cannot be converted raises :class:`ConfigError`.
    """
    cls, arguments = type(value), _converted_fields(value)
    advice = f"A saved {cls.__name__} is built again from its fields"
    try:
        rebuilt = cls(**arguments)
    except Exception as error:  # A user's converters and validators may raise anything.
        raise ConfigError(f"{advice}, but it refuses them: {error}") from error
    if _converted_fields(rebuilt) != arguments:
        raise ConfigError(f"{advice}, but that changes them. A converter must keep its own result.")
    is_same = all(arguments[f.argument] is getattr(value, f.name) for f in fields_of(cls))
    return value if is_same else rebuilt


def _converted_fields(value: object) -> dict[str, Any]:
    arguments = {}
    for field in fields_of(type(value)):
        given = getattr(value, field.name)
        try:
            arguments[field.argument] = _converted(given, field.kind)
        except ConfigError:
            raise
        except ValueError:
            kind = field.kind.__name__ if isinstance(field.kind, type) else field.kind
            raise ConfigError(
                f"{type(value).__name__}.{field.name} is annotated as {kind}, so it cannot be "
                f"{shown(given)}. Change the value or the annotation."
            ) from None
    return arguments


def _converted(value: Any, kind: Any) -> Any:
    """The value as that type, or raise ``ValueError``. A type that is never stored takes any."""
    # As in stored data, text is kept as text only if it spells nothing else.
    *firsts, kind = sorted(choices(kind), key=lambda each: (each is str, each is not type(value)))
    for choice in firsts:
        with contextlib.suppress(ValueError):
            return _converted(value, choice)
    if kind is Card:
        return as_card(value)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind(value)
    if listed := listed_values(kind):
        return listed[listed.index(value)]
    if collection_of(kind):
        return _converted_items(value, kind)
    if has_fields(kind) or (isinstance(kind, type) and issubclass(kind, HouseRule)):
        if not isinstance(value, class_of(kind)):
            raise ValueError(value)
        return with_fields_as_annotated(value)
    if kind in (bool, int, float, str, types.NoneType):
        return _converted_scalar(value, kind)
    return value


def _converted_scalar(value: Any, kind: type) -> Any:
    if kind is str and isinstance(value, str):
        return str.__str__(value)
    if kind is float and isinstance(value, float):
        return float(value)
    plain = plain_int(value)
    if type(plain) is not (int if kind is float else kind):
        raise ValueError(value)
    return plain


def _converted_items(value: Any, kind: Any) -> Any:
    build, kinds = typing.cast(Any, collection_of(kind)), typing.get_args(kind)
    if isinstance(value, str) and str not in choices(kinds[0]):
        value = words(value)
    is_collection = isinstance(value, abc.Collection) and not isinstance(value, str)
    if not is_collection or isinstance(value, abc.Mapping) != (build is dict):
        raise ValueError(value)
    if build is dict:
        pairs = {_converted(key, kinds[0]): _converted(value[key], kinds[1]) for key in value}
        return pairs if class_of(kind) is dict else FrozenMapping(pairs)
    if not is_fixed_tuple(kind):
        kinds = kinds[:1] * len(value)
    return build(_converted(*pair) for pair in zip(value, kinds, strict=True))
