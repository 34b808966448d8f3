"""Declaring a config's options, and checking their values."""

from collections.abc import Callable, Collection
from enum import StrEnum
from typing import Any, Literal, TypeVar

import attrs

from cardrules._core.errors import ConfigError, shown
from cardrules._core.numbers import plain_int

E = TypeVar("E", bound=StrEnum)

_MOST_SECONDS = 10**9


def about(
    help: str, origin: Literal["source", "ruling", "house"], rule: str = ""
) -> dict[str, Any]:
    """A field's metadata, from which the command line and the manual describe it."""
    return {"help": help, "origin": origin, "rule": rule}


@attrs.frozen
class Takes:
    """A validator that can say what it takes."""

    text: str
    accepts: Callable[[Any], bool]

    def __call__(self, config: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if not self.accepts(value):
            raise ConfigError(f"{field.name} takes {self.text}, not {shown(value)}.")


def whole(low: int, high: int) -> Takes:
    return Takes(
        f"a whole number from {low} to {high}",
        lambda value: type(value) is int and low <= value <= high,
    )


FLAG = Takes("true or false, as a bool", lambda value: type(value) is bool)
SECONDS = Takes(
    f"seconds, above 0 and up to {_MOST_SECONDS:,}, or none for no clock",
    lambda value: value is None or (type(value) in (int, float) and 0 < value <= _MOST_SECONDS),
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
