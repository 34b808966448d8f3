"""A config's options in a record's header."""

import contextlib
from typing import Any

from cardrules._core.errors import ConfigError, FormatError
from cardrules._core.option_text import option_text, option_types, read_option
from cardrules._hosting.record_lines import as_key, fits_a_line
from cardrules._json.misfit import Misfit
from cardrules._json.read import read
from cardrules._json.schema import check_storable
from cardrules._json.text import dump, load
from cardrules._json.write import write

OWN_KEYS = ("game", "seed", "deal")
_JSON = "json "
"""Starts a value that plain text cannot spell, such as a name with a ``#`` in it."""


def option_keys(config_type: type) -> dict[str, str]:
    """Each option's name, under its key."""
    keys = {as_key(name): name for name in option_types(config_type)}
    return {f"config.{key}" if key in OWN_KEYS else key: name for key, name in keys.items()}


def write_value(config: Any, name: str) -> str:
    value = getattr(config, name)
    with contextlib.suppress(ValueError):
        text = option_text(value)
        if fits_a_line(text) and read_value(type(config), name, text) == value:
            return text
    check_storable(type(config))
    return _JSON + dump(write(value)).replace("#", "\\u0023")


def read_value(config_type: type, name: str, text: str) -> Any:
    if not text.startswith(_JSON):
        return read_option(config_type, name, text)
    check_storable(config_type)
    try:
        data = load(text.removeprefix(_JSON))
        return read(data, option_types(config_type)[name])
    except (FormatError, Misfit) as error:
        raise ConfigError(f"{name} cannot be read from its JSON. {error}") from None
