"""Finding the encoder of a config, and laying its parts end to end."""

import functools
from collections.abc import Callable, Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import Any

from cardrules._core.errors import ConfigError
from cardrules._core.features import supplied
from cardrules._core.protocols import AnyGame, Encoder
from cardrules._core.refusals import wrong_type
from cardrules._games import home_of


class Encoding:
    """One config's encoder, with the place of each part in an observation."""

    def __init__(self, encoder: Encoder[Any, Any]) -> None:
        self.encoder = encoder
        self.layout = _end_to_end(encoder.parts)
        self.size = sum(encoder.parts.values())


def _end_to_end(sizes: Mapping[str, int]) -> Mapping[str, slice]:
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return MappingProxyType({name: slice(end - size, end) for (name, size), end in ends})


def is_view(value: Any) -> bool:
    return isinstance(value, getattr(getattr(value, "game", None), "View", ()))


def game_of(value: Any, game: AnyGame | None, wanted: str) -> AnyGame:
    """``game`` if it is given, or else the module that is the game of the value's class."""
    found = home_of(type(value)) if game is None else game
    if found is None:
        hint = "If it belongs to a game that is an object and not a module, pass game= too."
        raise TypeError(f"{wrong_type(value, wanted)} {hint}")
    return found


def of_view(view: Any) -> Encoding:
    if not is_view(view):
        raise wrong_type(view, "a view")
    return _encoding(view.game, getattr(view, "config", None))


def of_config(config: Any, game: AnyGame | None) -> Encoding:
    """A view may stand for its config."""
    if is_view(config):
        return of_view(config)
    game = game_of(config, game, "a config or a view")
    if not isinstance(config, game.Config):
        raise wrong_type(config, f"a config or a view of {game.name}")
    return _encoding(game, config)


def _encoding(game: AnyGame, config: Any) -> Encoding:
    if (make := supplied(__package__, game, "encoder")) is None:
        raise ConfigError(f"{game.name} is not Encodable: it has no encoder function.")
    return _made(make, config)


@functools.lru_cache(maxsize=64)
def _made(make: Callable[[Any], Encoder[Any, Any]], config: Any) -> Encoding:
    return Encoding(make(config))
