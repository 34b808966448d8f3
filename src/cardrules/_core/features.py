"""The one look-up by which shared code finds what a feature does for a given game."""

import functools
import importlib
from typing import Any

from cardrules._core.protocols import AnyGame

_module = functools.cache(importlib.import_module)


def game_file(package: str, game: AnyGame) -> Any:
    """The module in which ``package`` keeps its code for one of our games: ``_<name>.py``."""
    return _module(f"{package}._{game.name}")


def supplied(package: str, game: AnyGame, name: str, default: Any = None) -> Any:
    """The game's own member of that name, or else the one in our file for it, or ``default``."""
    if hasattr(game, name):
        return getattr(game, name)
    if getattr(game, "__name__", None) != f"cardrules.{game.name}":
        return default
    return getattr(game_file(package, game), name, default)
