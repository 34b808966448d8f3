"""The form for a new table, derived from each game's ``Config``, and the way back from it."""

import typing
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

import attrs

from cardrules import AnyGame, CardRulesError, ConfigError, king, president

from . import limits
from .protocol import Refused

GAMES: dict[str, AnyGame] = {"president": president, "king": king}

OFFERED: dict[object, Iterable[object]] = {
    int: range(14),
    int | None: (1, 3, 5, 7, None),
    float | None: (5, 10, 15, 30, 60, 120, None),
}
"""The values to offer for each type of option, as far as the config takes them."""


def form(game: AnyGame) -> list[dict[str, object]]:
    """Each option with its default and, unless it is a flag or a list, its choices."""
    fields = []
    for name, kind in typing.get_type_hints(game.Config).items():
        is_enum = isinstance(kind, type) and issubclass(kind, Enum)
        offered = kind if is_enum else OFFERED.get(kind, ())
        choices = [value for value in offered if takes(game, name, value)]
        fields.append({"name": name, "default": getattr(game.Config(), name), "choices": choices})
    return fields


def takes(game: AnyGame, name: str, value: object) -> bool:
    try:
        game.Config(**{name: value})
    except ConfigError:
        return False
    return True


def config_from(game: AnyGame, options: Mapping[str, Any]) -> Any:
    if unknown := options.keys() - attrs.fields_dict(game.Config).keys():
        raise Refused("bad_options", f"There is no option {min(unknown)!r}.")
    try:
        config = game.Config(**options)
    except CardRulesError as error:
        raise Refused("bad_options", str(error)) from None
    shortest = limits.SHORTEST_CLOCK_SECONDS
    for name, value in options.items():
        if name.endswith("_seconds") and value is not None and value < shortest:
            raise Refused("bad_options", f"{name} takes {shortest} or more here.")
        numbers = value if isinstance(value, list) else [value]
        if any(isinstance(each, int) and abs(each) > limits.LARGEST_OPTION for each in numbers):
            raise Refused("bad_options", f"{name} takes {limits.LARGEST_OPTION:,} at most here.")
    return config
