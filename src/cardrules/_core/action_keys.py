"""Asking a game which actions are alike, where that may depend on the config."""

import functools
import inspect
from collections.abc import Callable, Hashable
from typing import Any


def action_key_under(game: Any, config: object) -> Callable[[Any], Hashable]:
    """The game's ``action_key``, given the config if it has a parameter of that name."""
    key: Callable[..., Hashable] = game.action_key
    return functools.partial(key, config=config) if _takes_config(key) else key


@functools.lru_cache(maxsize=64)
def _takes_config(key: Callable[..., Hashable]) -> bool:
    return "config" in inspect.signature(key).parameters
