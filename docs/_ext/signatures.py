"""Types, defaults and signatures as a user would write them, with public names only."""

import functools
import importlib
import inspect
import pkgutil
import sys
import types
import typing
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

import attrs
from numpy.typing import ArrayLike, DTypeLike

import cardrules
from cardrules import king, president
from cardrules._core.house_rules import HouseRule
from cardrules._core.protocols import OfGame
from cardrules._games import OUR_GAMES
from cardrules._storage.games import is_ours

_ARRAYS: dict[Any, str] = {
    ArrayLike: "ArrayLike",
    ArrayLike | None: "ArrayLike | None",
    DTypeLike: "DTypeLike",
    DTypeLike | None: "DTypeLike | None",
}
_VARIABLES = {"C": "Config", "S": "State", "V": "View", "A": "Action", "M": "Move", "E": "Event"}


def _public_modules(module: types.ModuleType) -> Iterator[types.ModuleType]:
    yield module
    for each in pkgutil.iter_modules(getattr(module, "__path__", ())):
        if not each.name.startswith("_"):
            yield from _public_modules(importlib.import_module(f"{module.__name__}.{each.name}"))


@functools.cache
def _exports() -> list[tuple[str, Any]]:
    return [
        (f"{module.__name__}.{name}", getattr(module, name))
        for module in _public_modules(cardrules)
        for name in getattr(module, "__all__", ())
    ]


def _public_name(value: object) -> str | None:
    """Evaluating an annotation may build a union again, so an equal one counts as the same."""
    is_alias = typing.get_origin(value) is not None
    return next(
        (n for n, each in _exports() if each is value or (is_alias and each == value)), None
    )


def _foreign_name(cls: Any) -> str:
    """A private class of ours goes by the name of another library's that it extends, if any."""
    foreign = (each for each in getattr(cls, "__mro__", ()) if not is_ours(each))
    if (base := next(foreign, object)).__module__.partition(".")[0] not in sys.stdlib_module_names:
        cls = base
    package = cls.__module__.partition(".")[0]
    is_familiar = package in sys.stdlib_module_names or package == "cardrules"
    return str(cls.__name__) if is_familiar else f"{package}.{cls.__name__}"


@attrs.frozen
class Scope:
    """Where an annotation was written, and what its type variables stand for."""

    modules: tuple[str, ...]
    arguments: Mapping[Any, Any] = {}

    def evaluate(self, text: str) -> Any:
        """A name that is imported for type checkers alone is found in the packages above."""
        names: dict[str, Any] = {}
        for parts in (module.split(".") for module in self.modules):
            for length in range(1, len(parts) + 1):
                names |= vars(sys.modules[".".join(parts[:length])])
        return eval(text, names)

    def type_text(self, kind: Any) -> str:
        if isinstance(kind, typing.ForwardRef):
            kind = kind.__forward_arg__
        if isinstance(kind, str):
            try:
                return self.type_text(self.evaluate(kind))
            except NameError:
                return kind
        if kind is None or kind is types.NoneType:
            return "None"
        if isinstance(kind, list):
            return f"[{', '.join(map(self.type_text, kind))}]"
        if kind is ...:
            return "..."
        if kind in _ARRAYS:
            return _ARRAYS[kind]
        if kind is HouseRule:
            return " | ".join(map(self.type_text, (president.rules.Rule, king.rules.Rule)))
        if isinstance(kind, typing.TypeVar):
            return self._variable_text(kind)
        if typing.get_origin(kind) is None:
            return self._link(kind) or _foreign_name(kind)
        return self._generic_text(kind)

    def _link(self, kind: object) -> str | None:
        """The games share many names, so outside its own game a name says whose it is."""
        name = _public_name(kind)
        for home in (game.Config.__module__.partition("._")[0] for game in OUR_GAMES):
            if name and name.startswith(home) and not any(home in each for each in self.modules):
                return name.removeprefix("cardrules.")
        return name and f"~{name}"

    def _variable_text(self, variable: typing.TypeVar) -> str:
        if variable in self.arguments:
            return self.type_text(self.arguments[variable])
        name = variable.__name__.split("_")[0]
        return f"{_VARIABLES[name]}T" if name in _VARIABLES else name

    def _generic_text(self, kind: Any) -> str:
        origin, arguments = typing.get_origin(kind), typing.get_args(kind)
        if origin is cardrules.Game:
            return "~cardrules.Game"
        if alias := self._link(kind):
            return alias
        if origin is typing.Literal:
            return f"Literal[{', '.join(map(repr, arguments))}]"
        if origin in (typing.Union, types.UnionType):
            return " | ".join(dict.fromkeys(map(self.type_text, arguments)))
        if origin in (typing.ClassVar, typing.Annotated):
            return self.type_text(arguments[0])
        if origin.__module__ == "numpy":
            return "numpy.ndarray"
        return f"{self.type_text(origin)}[{', '.join(map(self.type_text, arguments))}]"

    def parameter_type_text(self, parameter: inspect.Parameter) -> str:
        if typing.get_origin(parameter.annotation) is OfGame:
            kinds = parameter.name.split("_or_")
            return " | ".join(f"~cardrules.Game{kind.title()}" for kind in kinds)
        return self.type_text(parameter.annotation)


def scope_in(cls: type, owner: type) -> Scope:
    """The scope of a member that ``cls`` defines, or inherits from ``owner``."""
    arguments: dict[Any, Any] = {}
    for each in cls.__mro__:
        for base in vars(each).get("__orig_bases__", ()):
            variables = getattr(typing.get_origin(base), "__parameters__", ())
            given = zip(variables, typing.get_args(base), strict=False)
            arguments |= {variable: kind for variable, kind in given if variable is not kind}
    classes = [*filter(is_ours, reversed(cls.__mro__)), owner]
    return Scope(tuple(each.__module__ for each in classes), arguments)


def value_text(value: Any) -> str:
    """A default, as Python."""
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, cardrules.Card):
        return repr(str(value))
    if isinstance(value, tuple):
        return f"({', '.join(map(value_text, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, Mapping) and not value:
        return "{}"
    if value is None or isinstance(value, int | float | str | frozenset):
        return repr(value)
    if name := _public_name(value):
        return name.rpartition(".")[2]
    if attrs.has(type(value)) and value == type(value)():
        return f"{type(value).__name__}()"
    return "..."


class _Verbatim(str):
    def __repr__(self) -> str:
        return str(self)


def signature_text(function: Any, scope: Scope) -> str:
    """The parameters without ``self``, and the result unless ``function`` is a constructor."""
    signature = inspect.signature(function)
    empty = signature.empty
    parameters = [
        each.replace(
            annotation=empty
            if each.annotation is empty
            else _Verbatim(scope.parameter_type_text(each)),
            default=empty if each.default is empty else _Verbatim(value_text(each.default)),
        )
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    text = str(inspect.Signature(parameters))
    if function.__name__ == "__init__" or signature.return_annotation is empty:
        return text
    return f"{text} -> {scope.type_text(signature.return_annotation)}"
