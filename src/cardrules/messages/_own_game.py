"""Texts for a user's own game, and what is said of it where there are none."""

import typing
from collections.abc import Mapping
from typing import Any, TypeAlias

from cardrules._core.protocols import AnyGame
from cardrules.messages._catalogue import flat, no_such_key
from cardrules.messages._phrases import field_names, snake_name
from cardrules.messages._template import Fact, check

OwnTexts: TypeAlias = dict[type | str, str]
"""The text for each class of event or action, and for each refusal's key."""


_NAMING = ("option.", "rule.", "preset.", "mark.")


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
            own[kinds[key]] = template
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
