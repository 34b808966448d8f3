"""What every framework asks of a game."""

import warnings
from collections.abc import Mapping
from typing import Any

from cardrules._core.dealing import Hands, read_deals
from cardrules._core.errors import ConfigError, shown
from cardrules._core.features import supplied
from cardrules._core.protocols import AnyGame
from cardrules._storage.option_text import nearest

RENDER_MODES = ("ansi", "human")

_API_TEST_OPTION = "options"
"""PettingZoo's ``api_test`` passes this key to ``reset``, only to see that options are taken."""


def member(game: AnyGame, name: str, default: Any = None) -> Any:
    """The game's own member of that name, or the one in this package's file for the game."""
    return supplied(__package__, game, name, default)


def new_episode(state: Any, seed: int, options: Mapping[str, Any] | None) -> Any:
    """The first state of another match like ``state``'s. ``options`` are those of ``reset``."""
    return state.game.new_game(state.config, seed=seed, deals=deals_in(options, stacklevel=4))


def deals_in(options: Mapping[str, Any] | None, stacklevel: int = 3) -> tuple[Hands, ...]:
    """The deals that ``reset``'s options fix. Any other option gets a warning."""
    if not isinstance(options, Mapping | None):
        raise ConfigError(f'options takes a dict, as in {{"deals": [...]}}, not {shown(options)}.')
    options = options or {}
    for name in options.keys() - {"deals", _API_TEST_OPTION}:
        hint = nearest(str(name), ["deals"])
        warnings.warn(
            f"reset has no option {shown(name)}, and ignores it. {hint}", stacklevel=stacklevel
        )
    return read_deals(options.get("deals", ()))


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise ConfigError(f"render_mode takes ansi, human or None, not {shown(mode)}.")
    return mode
