"""Checking the values that callers give: whole numbers, and the options of a config."""

import inspect
import operator
import re
import textwrap
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import StrEnum
from typing import Any, Literal, TypeVar

import attrs

from cardrules._core.errors import ConfigError, faulty, nearest, shown

_WHOLE = re.compile(r"[-+]?[0-9]{1,100}")


def plain_int(value: int) -> int:
    """Turn NumPy's integers and the like into ``int``. Anything else is left for a check."""
    if type(value) is int or isinstance(value, bool):
        return value
    try:
        return int(operator.index(value))
    except TypeError:
        return value


def whole_in(text: str) -> int | None:
    """The whole number that ``text`` spells, if any."""
    return int(text) if _WHOLE.fullmatch(text) else None


def checked_whole(name: str, value: int, low: int, high: int | None = None) -> int:
    """``value`` as an ``int`` from ``low`` to ``high``, or a :class:`ConfigError` naming it."""
    number = plain_int(value)
    if type(number) is not int or number < low or (high is not None and number > high):
        code, limit = ("takes.from", "") if high is None else ("takes.whole", f" to {high}")
        message = f"{name} takes a whole number from {low}{limit}, not {shown(value)}."
        raise faulty(code, message, name.partition("[")[0], value, low=low, high=high)
    return number


C = TypeVar("C")
E = TypeVar("E", bound=StrEnum)

_MOST_SECONDS = 10**9


def about(
    help: str, origin: Literal["source", "ruling", "house"], rule: str = ""
) -> dict[str, Any]:
    """A field's metadata, from which the command line and the manual describe it."""
    return {"help": help, "origin": origin, "rule": rule}


OPTIONS_HEADING = "\n\nOptions\n-------\n"


def listing_options(config: type[C]) -> type[C]:
    """End a config's docstring with each option and what it does, for ``help()``."""
    entries = [
        f"{field.name}\n{textwrap.indent(textwrap.fill(field.metadata['help']), '    ')}"
        for field in attrs.fields(config)  # type: ignore[arg-type, unused-ignore]
    ]
    config.__doc__ = inspect.cleandoc(config.__doc__ or "") + OPTIONS_HEADING + "\n".join(entries)
    return config


@attrs.frozen
class Takes:
    """A validator that can say what it takes."""

    text: str
    accepts: Callable[[Any], bool]
    code: str = "takes"
    facts: Mapping[str, object] = attrs.field(factory=dict, eq=False)
    """With ``code``, the same as ``text`` for a player."""

    def __call__(self, config: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if not self.accepts(value):
            message = f"{field.name} takes {self.text}, not {shown(value)}."
            raise faulty(self.code, message, field.name, value, **self.facts)


def whole(low: int, high: int) -> Takes:
    return Takes(
        f"a whole number from {low} to {high}",
        lambda value: type(value) is int and low <= value <= high,
        "takes.whole",
        {"low": low, "high": high},
    )


FLAG = Takes("true or false, as a bool", lambda value: type(value) is bool)
SECONDS = Takes(
    f"seconds, above 0 and up to {_MOST_SECONDS:,}, or none for no clock",
    lambda value: value is None or (type(value) in (int, float) and 0 < value <= _MOST_SECONDS),
    "takes.seconds",
    {"high": _MOST_SECONDS},
)


def optional_int(value: int | None) -> int | None:
    return None if value is None else plain_int(value)


def plain_seconds(value: float | None) -> float | None:
    """Equal configs have one text form, so 30.0 becomes 30."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) <= _MOST_SECONDS else float(value)
    return optional_int(value)


def choices(kind: type[StrEnum]) -> str:
    *most, last = kind
    return f"{', '.join(most)} or {last}" if most else last


def member(kind: type[E], value: object, name: str, error: type[Exception] = ConfigError) -> E:
    """The member of ``kind`` that ``value`` is or spells."""
    if isinstance(value, str) and value in tuple(kind):
        return kind(value)
    raise error(f"{name} takes {choices(kind)}, not {shown(value)}.")


def refuse_other_options(config: Any, served: Collection[str], who: str) -> None:
    """Each option that is not among those that ``who`` serves must have its default."""
    default = type(config)()
    for name in attrs.fields_dict(type(config)):
        if name not in served and getattr(config, name) != getattr(default, name):
            raise ConfigError(f"{who} cannot serve the option {name}. Leave it at its default.")


class _UnknownPreset(ConfigError, KeyError):
    __str__ = ConfigError.__str__  # A KeyError would put the sentence in quotes.


class Presets(Mapping[str, C]):
    """A game's configs by name. An unknown name raises an error that suggests a known one."""

    def __init__(self, **configs: C) -> None:
        self._configs = configs

    def __getitem__(self, name: str) -> C:
        if name not in self._configs:
            raise _UnknownPreset(f"There is no preset {shown(name)}. {nearest(str(name), self)}")
        return self._configs[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._configs)

    def __len__(self) -> int:
        return len(self._configs)

    def __repr__(self) -> str:
        return f"<presets: {', '.join(self)}>"
