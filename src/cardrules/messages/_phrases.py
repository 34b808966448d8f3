"""Which text tells each refusal, event and move, in our games and in a user's own."""

import typing
from collections.abc import Mapping
from typing import Any, TypeAlias

from cardrules._core.errors import IllegalAction
from cardrules._core.events import Abandoned, MatchEnded
from cardrules._core.house_rules import snake_case
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import TableRefusal, sentence_key
from cardrules._core.wording import Phrase, field_names, fields_of
from cardrules._games import OUR_GAMES
from cardrules.messages._catalogue import english, flat, no_such_key, wordings
from cardrules.messages._template import Fact, check

OwnTexts: TypeAlias = dict[tuple[str, type] | str, str]
"""The text for each refusal's key, and for a class as an ``event`` or as a ``move``."""


_NAMING = ("option.", "rule.", "preset.", "mark.")


def snake_name(kind: type) -> str:
    return snake_case(kind.__name__)


def _game_of(value: object, kind: str) -> Any:
    """The one of our games whose ``Action`` or ``Event`` this is, or ``None``."""
    return next((game for game in OUR_GAMES if isinstance(value, getattr(game, kind))), None)


def _game_refusing(refusal: IllegalAction) -> AnyGame | None:
    home = f"{type(refusal.code).__module__}."  # One of our rules may have an enum of its own.
    return next((game for game in OUR_GAMES if home.startswith(f"cardrules.{game.name}.")), None)


def advice_phrase(refusal: IllegalAction) -> Phrase | None:
    game = _game_refusing(refusal)
    return None if game is None else wordings()[game.name].advice(refusal)


def refusal_phrase(refusal: IllegalAction) -> Phrase | None:
    game = _game_refusing(refusal)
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
    if isinstance(event, Abandoned):
        return Phrase("match.abandoned", {})
    if isinstance(event, MatchEnded) and not any(event.scores):
        return Phrase("match.unscored", {})
    if isinstance(event, MatchEnded):
        facts = {"winners": event.winners, "points": max(event.scores)}
        return Phrase("match.won" if len(event.winners) == 1 else "match.shared", facts)
    if (game := _game_of(event, "Event")) is None:
        return None
    case, more = wordings()[game.name].event_case(event)
    return Phrase(f"{game.name}.event.{snake_name(type(event))}{case}", fields_of(event) | more)


def told_in_full(value: object) -> tuple[Phrase, list[Phrase]] | None:
    """The name and the sentences of a value that one of our games tells in more than a word."""
    return next(filter(None, (each.told_in_full(value) for each in wordings().values())), None)


def contract_phrases(contract: object) -> tuple[Phrase, list[Phrase]]:
    """A contract's name, and the sentences of its goal."""
    by_key = Phrase(f"contract.{contract}", {}), [Phrase(f"contract.{contract}.goal", {})]
    return told_in_full(contract) or by_key


def own_names(game: AnyGame, texts: Mapping[str, Any]) -> dict[str, str]:
    """The words for a game's options, rules, presets and marks, under the game's name."""
    named = {key: text for key, text in flat(texts) if key.startswith(_NAMING)}
    for key, text in named.items():
        check(key, text, ())
    return {f"{game.name}.{key}": text for key, text in named.items()}


def own_texts(game: AnyGame, texts: Mapping[str, Any]) -> OwnTexts:
    kinds = {
        f"{group}.{snake_name(kind)}": kind
        for group, union in (("event", game.Event), ("move", game.Action))
        for kind in typing.get_args(union) or (union,)
        if isinstance(kind, type)
    }
    own: OwnTexts = {}
    for key, template in flat(texts):
        if key.startswith("refusal."):  # A game does not list its codes or their details.
            check(key, template, None)
            own[key] = template
        elif key in kinds:
            check(key, template, field_names(kinds[key]))
            own[key.partition(".")[0], kinds[key]] = template
        elif not key.startswith(_NAMING):
            raise no_such_key(key, kinds)
    return own


def plain_event(kind: type, facts: Mapping[str, Fact]) -> str:
    """Such as ``Ana: trick won (card Q♥, points 11)``."""
    what = snake_name(kind).replace("_", " ")
    told = f"{facts['seat'].text}: {what}" if "seat" in facts else what.capitalize()
    details = [
        f"{name.replace('_', ' ')} {fact.text}"
        for name, fact in facts.items()
        if name != "seat" and fact.text
    ]
    return f"{told} ({', '.join(details)})" if details else told
