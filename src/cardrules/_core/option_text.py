"""Any game's options as text, for records and the command line.

A config is an attrs class or a dataclass. Its annotations say how each option is read.
"""

import contextlib
import dataclasses
import difflib
import functools
import re
import types
import typing
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, TypeVar

import attrs

from cardrules._core.cards import words
from cardrules._core.errors import ConfigError, shown
from cardrules._core.numbers import whole_in

C = TypeVar("C")

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")
_NAMES: dict[Any, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    types.NoneType: "none",
}


@functools.cache
def option_types(config_type: type) -> Mapping[str, Any]:
    """Each option's annotation, in the order of the fields."""
    fields = attrs.fields if attrs.has(config_type) else dataclasses.fields
    hints = typing.get_type_hints(config_type)
    return {field.name: hints[field.name] for field in fields(config_type) if field.init}


def option_text(value: object) -> str:
    if isinstance(value, tuple | list):
        return " ".join(map(option_text, value))
    if isinstance(value, Enum):
        return str(value.value)
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def nearest(name: str, names: Iterable[str]) -> str:
    """A sentence that points from a misspelt name to the right one."""
    known = list(names)
    close = difflib.get_close_matches(name[:100], known, n=1, cutoff=0.5)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known)}."


def read_option(config_type: type, name: str, text: str) -> Any:
    """The value that ``text`` spells for one option. The config itself checks its range."""
    kinds = option_types(config_type)
    if name not in kinds:
        raise ConfigError(f"There is no option {shown(name)}. {nearest(name, kinds)}")
    try:
        return _read(kinds[name], text.strip())
    except ValueError as error:
        raise ConfigError(f"{name} takes {takes(kinds[name])}, not {shown(str(error))}.") from None


def read_config(config_type: type[C], options: Mapping[str, str]) -> C:
    values = {name: read_option(config_type, name, text) for name, text in options.items()}
    return config_type(**values)


def takes(kind: Any) -> str:
    """What an annotation takes as text, in words."""
    if _is_union(kind):
        return " or ".join(map(takes, typing.get_args(kind)))
    if typing.get_origin(kind) is tuple:
        return f"one or more of {takes(typing.get_args(kind)[0])}"
    return ", ".join(_spellings(kind)) or _NAMES.get(kind, "text")


def _is_union(kind: Any) -> bool:
    return typing.get_origin(kind) in (types.UnionType, typing.Union)


def _spellings(kind: Any) -> dict[str, Any]:
    if typing.get_origin(kind) is typing.Literal:
        kind = typing.get_args(kind)
    elif not (isinstance(kind, type) and issubclass(kind, Enum)):
        return {}
    return {option_text(value).lower(): value for value in kind}


def _read(kind: Any, text: str) -> Any:
    """Raises ``ValueError`` with the word that could not be read."""
    word = text.lower()
    if _is_union(kind):
        for choice in sorted(typing.get_args(kind), key=lambda choice: choice is str):
            with contextlib.suppress(ValueError):
                return _read(choice, text)
    elif typing.get_origin(kind) is tuple:
        return tuple(_read(typing.get_args(kind)[0], item) for item in words(text))
    elif kind is str:
        return text
    elif kind is types.NoneType and word == "none":
        return None
    elif kind is bool and word in _TRUTHS:
        return _TRUTHS[word]
    elif kind in (int, float) and (number := whole_in(word)) is not None:
        return number
    elif kind is float and len(word) < 100 and _DECIMAL.fullmatch(word):
        return float(word)
    else:
        for spelling in (word, word.replace("-", "_")):
            if spelling in _spellings(kind):
                return _spellings(kind)[spelling]
    raise ValueError(text)
