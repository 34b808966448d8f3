"""The form of the waiting room, all of it from ``cardrules.lobby``, and the way back from it."""

import functools
from collections.abc import Mapping
from typing import Any

import attrs

from cardrules import AnyGame, Card, CardRulesError, king, lobby, president

from . import limits
from .words import Refused, Words

GAMES: dict[str, AnyGame] = {"president": president, "king": king}
SEAT_OPTIONS = ("first_dealer",)
"""Options whose value is a seat, which the page counts from 1."""
USUAL_LIMITS = {"integer": [1, 3, 5, 7, None], "number": [5, 10, 15, 30, 60, 120, None]}
"""Values to suggest for a number that may be anything."""


def values(game: AnyGame) -> list[dict[str, object]]:
    """For a program: each option's default and some choices, as ``create`` takes them."""

    def plain(value: object) -> object:
        return str(value) if isinstance(value, Card) else value

    fields = []
    for option in lobby.options(game):
        choices = [plain(each.value) for each in option.choices] or USUAL_LIMITS.get(option.type)
        if option.is_list or option.type == "flag":
            choices = []
        default = plain(getattr(game.Config(), option.name))
        fields.append({"name": option.name, "default": default, "choices": choices})
    return fields


@functools.cache
def form(name: str, code: str) -> dict[str, object]:
    """For a person: a game's options, rules and presets in one language."""
    game, words = GAMES[name], Words(code)
    options = [_as_json(each) for each in lobby.options(game, language=words.language)]
    for option in options:
        if option["name"] in SEAT_OPTIONS:
            option["explanation"] = words(f"about.{option['name']}")
            for choice in (option["default"], *option["choices"]):
                choice["label"] = words("seat", number=int(choice["text"]) + 1)
    return {
        "options": [option for option in options if option["type"] != "rule"],
        "rules": [_as_json(each) for each in lobby.rules(game, language=words.language)],
        "presets": [_as_json(each) for each in lobby.presets(game, language=words.language)],
    }


def chosen(game: AnyGame, config: Any, code: str) -> dict[str, object]:
    """Where a table's rules differ from the form's defaults, and any preset that they are."""
    language, contracts = Words(code).language, dict.fromkeys(getattr(config, "schedule", ()))
    settings = lobby.describe(game, config, language=language)
    return {
        "settings": [_as_json(each) for each in settings],
        "preset": next((each.name for each in lobby.presets(game) if each.config == config), None),
        "goals": [(language.contract(each), language.goal(each)) for each in contracts],
    }


def _as_json(described: Any) -> dict[str, Any]:
    def is_text(field: "attrs.Attribute[Any]", value: object) -> bool:
        return field.name not in ("rule_class", "config", "_line") and (
            field is not attrs.fields(lobby.Choice).value
        )

    return attrs.asdict(described, filter=is_text)


def amended(
    game: AnyGame,
    config: Any,
    preset: str | None,
    *,
    values: Mapping[str, Any] = {},
    texts: Mapping[str, str] = {},
) -> Any:
    """The preset or else the config, with some options as JSON values and some as text."""
    if unknown := values.keys() - {option.name for option in lobby.options(game)}:
        raise Refused("bad_options", f"There is no option {min(unknown)!r}.")
    try:
        config = config if preset is None else lobby.preset(game, preset)
        config = lobby.set_options(game, attrs.evolve(config, **values), texts)
    except CardRulesError as error:
        raise Refused("bad_options", str(error)) from None
    for option in lobby.options(game):
        _check_limits(option, getattr(config, option.name))
    return config


def _check_limits(option: lobby.Option, value: Any) -> None:
    name, shortest = option.name, limits.SHORTEST_CLOCK_SECONDS
    if name.endswith("_seconds") and value is not None and value < shortest:
        raise Refused("bad_options", f"{name} takes {shortest} or more here.")
    if option.type == "rule" and len(value or ()) > limits.HOUSE_RULES:
        raise Refused("bad_options", f"{name} takes {limits.HOUSE_RULES} rules at most here.")
    numbers = value if isinstance(value, tuple) else [value]
    if any(isinstance(each, int) and abs(each) > limits.LARGEST_OPTION for each in numbers):
        raise Refused("bad_options", f"{name} takes {limits.LARGEST_OPTION:,} at most here.")
