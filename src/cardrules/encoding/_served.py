"""Refusing an option that a game's ids and arrays were not laid out for."""

from collections.abc import Collection
from typing import Any

import attrs

from cardrules._core.errors import ConfigError


def refuse_other_options(config: Any, served: Collection[str]) -> None:
    """Each option that is not among ``served`` must have its default."""
    default = type(config)()
    for name in attrs.fields_dict(type(config)):
        if name not in served and getattr(config, name) != getattr(default, name):
            raise ConfigError(f"encoding cannot serve the option {name}. Leave it at its default.")
