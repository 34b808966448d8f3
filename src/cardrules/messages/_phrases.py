"""Which text tells each refusal, event and move of the package's games, and with what facts."""

import dataclasses
from typing import Any

import attrs

from cardrules._core.errors import IllegalAction
from cardrules._core.house_rules import snake_case
from cardrules._core.refusals import TableRefusal, sentence_key
from cardrules._games import OUR_GAMES
from cardrules.messages._catalogue import english
from cardrules.messages._wording import Phrase, wordings


def snake_name(kind: type) -> str:
    return snake_case(kind.__name__)


def field_names(kind: type) -> list[str]:
    fields: Any = ()
    if attrs.has(kind):
        fields = attrs.fields(kind)
    elif dataclasses.is_dataclass(kind):
        fields = dataclasses.fields(kind)
    return [field.name for field in fields if not field.name.startswith("_")]


def fields_of(value: object) -> dict[str, Any]:
    return {name: getattr(value, name) for name in field_names(type(value))}


def _game_of(value: object, kind: str) -> Any:
    """The one of our games whose ``Action`` or ``Event`` this is, or ``None``."""
    return next((game for game in OUR_GAMES if isinstance(value, getattr(game, kind))), None)


def refusal_phrase(refusal: IllegalAction) -> Phrase | None:
    home = f"{type(refusal.code).__module__}."  # One of our rules may have an enum of its own.
    game = next((game for game in OUR_GAMES if home.startswith(f"cardrules.{game.name}.")), None)
    if game is None and not isinstance(refusal.code, TableRefusal):
        return None
    key, facts = f"refusal.{sentence_key(refusal.code, refusal.details)}", dict(refusal.details)
    if refusal.code == "no_such_seat" and "seat" in facts:  # It has a number, and no name.
        facts["seat"] = Phrase("number", {"number": facts["seat"]})
    if game is not None and f"{game.name}.{key}" in english():
        key = f"{game.name}.{key}"
    return Phrase(key, facts)


def move_phrase(action: object) -> Phrase | None:
    if (game := _game_of(action, "Action")) is None:
        return None
    case, more = wordings()[game.name].move_case(action)
    return Phrase(f"move.{snake_name(type(action))}{case}", fields_of(action) | more)


def event_phrase(event: Any) -> Phrase | None:
    if (game := _game_of(event, "Event")) is None:
        return None
    if isinstance(event, game.Abandoned):
        return Phrase("match.abandoned", {})
    if isinstance(event, game.MatchEnded):
        facts = {"winners": event.winners, "points": max(event.scores)}
        return Phrase("match.won" if len(event.winners) == 1 else "match.shared", facts)
    case, more = wordings()[game.name].event_case(event)
    return Phrase(f"{game.name}.event.{snake_name(type(event))}{case}", fields_of(event) | more)
