"""The form of the waiting room, all of it from ``cardrules.lobby``, and the way back from it."""

import functools
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from cardrules import AnyGame, king, lobby, president
from cardrules.messages import LANGUAGES, Language

from . import limits
from .words import Refused

GAMES: dict[str, AnyGame] = {"president": president, "king": king}


@functools.cache
def form(name: str, code: str) -> dict[str, object]:
    """For a person: a game's options, rules and presets in one language."""
    game, language = GAMES[name], LANGUAGES[code]
    options = lobby.options(game, language=language)
    return {
        "options": _as_json(each for each in options if each.type != "rule"),
        "rules": _as_json(lobby.rules(game, language=language)),
        "presets": _as_json(lobby.presets(game, language=language)),
    }


def defaults(name: str) -> list[dict[str, str]]:
    """For a program: each option's default, as ``create`` takes it."""
    settings = lobby.describe(GAMES[name], GAMES[name].Config(), defaults=True)
    return [{"name": each.name, "default": each.text} for each in settings]


def chosen(game: AnyGame, config: Any, code: str) -> dict[str, object]:
    """Where a table's rules differ from the form's defaults, and any preset that they are."""
    language, contracts = LANGUAGES[code], dict.fromkeys(getattr(config, "schedule", ()))
    return {
        "settings": _as_json(lobby.describe(game, config, language=language)),
        "preset": next((each.name for each in lobby.presets(game) if each.config == config), None),
        "goals": [(language.contract(each), language.goal(each)) for each in contracts],
    }


def _as_json(described: Iterable[Any]) -> list[dict[str, Any]]:
    def is_text(field: "attrs.Attribute[Any]", value: object) -> bool:
        is_object = field is attrs.fields(lobby.Choice).value
        return not is_object and field.name not in ("rule_class", "config", "_line")

    return [attrs.asdict(each, filter=is_text) for each in described]


def amended(
    game: AnyGame, config: Any, preset: str | None, texts: Mapping[str, str], language: Language
) -> Any:
    """The preset or else the config, with some options set, if it is within the server's limits."""
    try:
        config = config if preset is None else lobby.preset(game, preset, language=language)
        config = lobby.set_options(game, config, texts, language=language)
    except lobby.OptionError as error:
        raise Refused("bad_options", option=error.name, text=error.text) from None
    for name, value in attrs.asdict(config, recurse=False).items():
        if name.endswith("_seconds") and value and value < limits.SHORTEST_CLOCK_SECONDS:
            raise Refused("clock_too_short", option=name)
        if isinstance(value, int) and value > limits.LARGEST_OPTION:
            raise Refused("too_large", option=name)
    if len(config.house_rules) > limits.HOUSE_RULES:
        raise Refused("too_many_rules", option="house_rules")
    return config
