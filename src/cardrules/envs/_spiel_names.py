"""Naming games for OpenSpiel, which finds a game by its name when it reads one from text."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

import attrs
import pyspiel

from cardrules._core.errors import ConfigError, FormatError
from cardrules._core.game_tree import Limits
from cardrules._core.own_states import example_state
from cardrules._core.protocols import AnyGame
from cardrules._games import OUR_GAMES
from cardrules._storage.option_text import option_text, option_types, read_config
from cardrules.envs._part import frameworks_part
from cardrules.envs._spiel import Parameters, SpielGame, game_type

_NOT_KEPT_AS_TEXT = re.compile(r".*[(),=].*|[-+.0-9]*")
"""In a game's name, OpenSpiel reads these as more parameters, or as a number."""


class NamedGame(SpielGame):
    """Each registered name has a subclass, since OpenSpiel builds a game from parameters alone."""

    short_name: str
    start: Any
    specification: Parameters

    def __init__(self, parameters: Parameters) -> None:
        first = self.start
        if self.specification:
            first = example_state(first.game, _config_of(first.game, parameters))
            parameters = _parameters_of(first.config)
        super().__init__(first, self.short_name, self.specification, parameters)

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self.first, self.of_one_deal)


def _register(
    name: str, first: Any, specification: Parameters, of_one_deal: Limits | None = None
) -> None:
    members = {
        "short_name": name,
        "start": first,
        "specification": specification,
        "of_one_deal": of_one_deal,
    }
    factory = type(f"{first.game.name.title()}Game", (NamedGame,), members)
    pyspiel.register_game(game_type(first, name, specification, of_one_deal), factory)


def register_our_games() -> None:
    for game in OUR_GAMES:
        first = example_state(game, None)
        _register(f"cardrules_{game.name}", first, _parameters_of(first.config, in_full=True))


def load(first: Any, of_one_deal: Limits | None = None) -> pyspiel.Game:
    """The game that starts at a state. Where parameters cannot spell it, it gets its own name."""
    game, name = first.game, f"cardrules_{first.game.name}"
    if of_one_deal and of_one_deal == frameworks_part(game).limits(first.config):
        return load(first)
    if game in OUR_GAMES and not of_one_deal and _can_be_spelt(game, first.config):
        return pyspiel.load_game(name, _parameters_of(first.config))
    name += "_" + hashlib.sha256(f"{first.config!r}{of_one_deal or ''}".encode()).hexdigest()[:8]
    _register(name, first, {}, of_one_deal)
    return pyspiel.load_game(name)


def _parameters_of(config: Any, *, in_full: bool = False) -> Parameters:
    """The options, as OpenSpiel types them, but for the clocks and house options that are off."""
    default, parameters = type(config)(), {}
    for field in attrs.fields(type(config)):
        value, usual = getattr(config, field.name), getattr(default, field.name)
        is_off = field.metadata.get("origin") == "house" and value == usual
        if not field.name.endswith("_seconds") and (in_full or not is_off):
            parameters[field.name] = value if isinstance(usual, int) else option_text(value)
            if _zero_is_none(type(config), field.name):
                parameters[field.name] = value or 0
    return parameters


def _zero_is_none(config_type: type, name: str) -> bool:
    """A parameter has one type, so an option that is a number or else off is 0 when it is off."""
    is_optional = option_types(config_type)[name] == int | None
    return is_optional and getattr(config_type(), name) is None


def _config_of(game: AnyGame, parameters: Mapping[str, object]) -> Any:
    texts = {
        name: option_text(None if value == 0 and _zero_is_none(game.Config, name) else value)
        for name, value in parameters.items()
    }
    return read_config(game.Config, texts)


def _can_be_spelt(game: AnyGame, config: object) -> bool:
    """Whether the parameters give this config again. They cannot hold a user's rule, for one."""
    parameters = _parameters_of(config)
    if any(isinstance(x, str) and _NOT_KEPT_AS_TEXT.fullmatch(x) for x in parameters.values()):
        return False
    try:
        again = _config_of(game, parameters)
    except (ConfigError, FormatError):
        return False
    return all(getattr(again, name) == getattr(config, name) for name in parameters)
