"""What the environments share: how an episode begins and is rendered, and who plays in it."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from cardrules._core.dealing import Hands, read_deals
from cardrules._core.errors import ConfigError, nearest, shown
from cardrules.bots import Bot
from cardrules.envs._part import full_text

RENDER_MODES = ("ansi", "human")

_API_TEST_OPTION = "options"
"""PettingZoo's ``api_test`` passes this key to ``reset``, only to see that options are taken."""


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


def rendered(state: Any, mode: str | None) -> str | None:
    """An environment's ``render``: ``"ansi"`` returns the text, and ``"human"`` prints it."""
    if mode == "human":
        print(full_text(state), end="\n\n")
    return full_text(state) if mode == "ansi" else None


def checked_bots(against: Bot | Sequence[Bot], count: int) -> tuple[Bot, ...]:
    bots = tuple(against) if isinstance(against, Sequence) else (against,) * count
    if len(bots) != count or not all(map(callable, bots)):
        raise ConfigError(
            f"against takes a bot, or a list of {count} for the other seats, not {shown(against)}."
        )
    return bots
