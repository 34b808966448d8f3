"""A config's options in a record's header."""

import contextlib
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

from cardrules._core.annotations import fields_of
from cardrules._core.errors import ConfigError, FormatError, nearest, shown
from cardrules._core.house_rules import HouseRule, RuleClasses, given_rules
from cardrules._core.printing import unaccented
from cardrules._core.protocols import AnyGame
from cardrules._games import is_ours
from cardrules._hosting.record_lines import as_key, fits_a_line
from cardrules._storage.misfit import Misfit
from cardrules._storage.option_text import option_text, option_types, read_option
from cardrules._storage.read import Reader
from cardrules._storage.storable import check_storable
from cardrules._storage.text import dump, load
from cardrules._storage.write import write

OWN_KEYS = ("game", "seed", "deal")
PRESET = "preset"
_JSON = "json "
"""Starts a value that plain text cannot spell, such as a name with a ``#`` in it."""


def option_keys(config_type: type) -> dict[str, str]:
    """Each option's name, under its key."""
    keys = {as_key(name): name for name in option_types(config_type)}
    return {f"config.{key}" if key in OWN_KEYS else key: name for key, name in keys.items()}


def presets_of(game: AnyGame) -> Mapping[str, Any]:
    """Those that a ``preset:`` line can name. A game's own option of that name has the key."""
    presets = {} if PRESET in option_keys(game.Config) else getattr(game, "PRESETS", {})
    return {as_key(name): config for name, config in presets.items()}


def preset_options(game: AnyGame, text: str) -> dict[str, Any]:
    """Every option of the preset that ``text`` names."""
    presets = presets_of(game)
    if (name := as_key(unaccented(text))) not in presets:
        raise ConfigError(f"There is no preset {shown(text)}. {nearest(name, presets)}")
    return {option: getattr(presets[name], option) for option in option_types(game.Config)}


def option_lines(config: Any) -> Iterator[str]:
    """Our games' options that are not at their default, and all of a user's, as defaults change."""
    default = type(config)()
    for key, name in option_keys(type(config)).items():
        if getattr(config, name) != getattr(default, name):
            yield f"{key}: {_write_value(config, name)}"
        elif not is_ours(type(config)):
            with contextlib.suppress(TypeError, FormatError):  # Such as a function or infinity.
                yield f"{key}: {_write_value(config, name)}"


def _write_value(config: Any, name: str) -> str:
    """Plain text if it reads back as the same value, and otherwise JSON."""
    value = getattr(config, name)
    rules = given_rules(_rules_in(value))
    with contextlib.suppress(ValueError):
        text = option_text(value) if is_ours(type(config)) else _own_game_text(value)
        if fits_a_line(text) and read_value(type(config), name, text, rules) == value:
            return text
    check_storable(type(config))
    return _JSON + dump(write(value)).replace("#", "\\u0023")


def _rules_in(value: object) -> Iterator[HouseRule]:
    if isinstance(value, HouseRule):
        yield value
        value = tuple(getattr(value, field.name) for field in fields_of(type(value)))
    if isinstance(value, tuple):
        for item in value:
            yield from _rules_in(item)


def _own_game_text(value: object) -> str:
    """A user's game keeps to the words and numbers that every release of format 1 reads."""
    if isinstance(value, tuple | list):
        return " ".join(map(_own_game_text, value))
    if value is None or isinstance(value, str | int | float | Enum | HouseRule):
        return option_text(value.value if isinstance(value, Enum) else value)
    raise ValueError(value)


def read_value(config_type: type, name: str, text: str, rules: RuleClasses) -> Any:
    if not text.startswith(_JSON):
        return read_option(config_type, name, text, rules)
    check_storable(config_type)
    try:
        data = load(text.removeprefix(_JSON))
        return Reader(rules).read(data, option_types(config_type)[name])
    except (FormatError, Misfit) as error:
        raise ConfigError(f"{name} cannot be read from its JSON. {error}") from None
