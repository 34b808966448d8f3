"""The JSON Schema of what a client sends and receives."""

import contextlib
import copy
import types
import typing
from collections.abc import Callable, Container, Iterable
from typing import Any, NamedTuple

from cardrules._core import annotations
from cardrules._core.cards import Card
from cardrules._core.house_rules import HouseRule, RuleClasses, given_rules, is_rule, rules_for
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import checked_game
from cardrules._storage.games import home_name, plain_kinds, result_kinds
from cardrules._storage.json_text import FORMAT
from cardrules._storage.position import view_class, view_properties
from cardrules._storage.write import check_storable, write

Schema = dict[str, Any]

_SCALARS: dict[Any, Schema] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    types.NoneType: {"type": "null"},
}
_CARD = {"type": "string", "pattern": "^([2-9TJQKA][cdhs]|X[rb])$"}
_ENVELOPE = {
    "type": "object",
    "properties": {"format": {"const": FORMAT}, "game": {"type": ["string", "null"]}},
    "required": ["format", "game"],
}
_RESERVED = ("Envelope", "Events", "Refusal", "Update")
_UPDATE = {
    "next_since": int,
    "ticket": int,
    "deadline": float | None,
    "is_paused": bool,
    "taken_back": bool,
}
"""What a table's update holds beside its view and its events."""


def json_schema(game: AnyGame, *, rules: Iterable[type[HouseRule]] = ()) -> dict[str, Any]:
    """The JSON Schema (2020-12) of what a game's clients send and receive.

    Its ``$defs`` has ``config``, ``action``, ``view``, ``event``, ``events``, ``update``,
    ``result`` and ``refusal``. A config may hold our house rules, and those whose classes are in
    ``rules``.
    """
    checked_game(game)
    found = _Definitions()
    documents = {
        "config": found.of(game.Config),
        "action": found.of(game.Action),
        "view": found.of_view(game),
        "event": found.of(game.Event),
        "events": _ref("Events"),
        "update": _ref("Update"),
        "refusal": _ref("Refusal"),
    }
    for kind in result_kinds(game):
        with contextlib.suppress(TypeError):  # A game need not have results that JSON can hold.
            documents["result"] = found.of(kind)
    found.add_rules(given_rules(rules))
    refusal = {"code": {"type": "string"}, "message": {"type": "string"}}
    found.schemas["Refusal"] = _object("refusal", {**refusal, "details": {"type": "object"}})
    events = {"type": "array", "items": found.of(game.Event)}
    found.schemas["Events"] = _object("events", {"events": events})
    update = {"view": found.of_view(game), "events": copy.deepcopy(events)}
    update |= {name: found.of(kind) for name, kind in _UPDATE.items()}
    found.schemas["Update"] = _object("update", update)

    homes = [*dict.fromkeys([game.name, *map(home_name, plain_kinds(game))])]
    named = [found.names[cls] for cls in (*plain_kinds(game), game.View) if cls in found.names]
    named.append("Update")
    for name in (*named, "Events", "Refusal"):
        games = homes if name in named else [*dict.fromkeys([*homes, None])]
        found.schemas[name]["properties"].update(format={"const": FORMAT}, game={"enum": games})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardrules {game.name}, format {FORMAT}",
        "anyOf": [_ref(name) for name in documents],
        "$defs": {
            **{name: _document(name, schema) for name, schema in documents.items()},
            "Envelope": copy.deepcopy(_ENVELOPE),
            **found.schemas,
        },
    }


def _document(name: str, schema: Schema) -> Schema:
    """A value that stands alone, and so must have the fields that a nested one leaves out."""
    return {"title": f"{name.title()}Document", "allOf": [_ref("Envelope"), schema]}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _object(tag: str, fields: Schema, optional: Container[str] = ()) -> Schema:
    return {
        "type": "object",
        "properties": {"type": {"const": tag}, **fields},
        "required": ["type", *(key for key in fields if key not in optional)],
        "additionalProperties": False,
    }


class _AnyRule(NamedTuple):
    """Stands for all the rules that a field may hold."""

    base: type[HouseRule]


class _Definitions:
    """The named schemas that a walk through the annotations has met."""

    def __init__(self) -> None:
        self.names: dict[Any, str] = {}
        self.schemas: dict[str, Schema] = {}

    def of(self, kind: Any) -> Schema:
        each = []
        for choice in annotations.choices(kind):
            each += [self._single(one) for one in annotations.classes_in(choice) or [choice]]
        return each[0] if len(each) == 1 else {"anyOf": each}

    def of_view(self, game: AnyGame) -> Schema:
        """A client only ever receives a view, so it can count on every field, default or not."""

        def build() -> Schema:
            fields = self._fields(view_class(game), without="game")
            properties = {name: self.of(kind) for name, kind in view_properties(game).items()}
            return _object("view", fields | properties)

        check_storable(view_class(game))
        return self._named(game.View, build)

    def add_rules(self, given: RuleClasses) -> None:
        """Rules come last, so that one with the name of a class of the game's is renamed."""
        pending = [key for key in self.names if isinstance(key, _AnyRule)]
        for key in pending:
            each = [self._of_class(cls) for cls in rules_for(key.base, given).values()]
            self.schemas[self.names[key]] = {"anyOf": each} if each else {"not": {}}
            pending += [k for k in self.names if isinstance(k, _AnyRule) and k not in pending]

    def _of_class(self, kind: Any) -> Schema:
        check_storable(kind)
        return self._named(kind, lambda: self._class(kind))

    def _named(self, kind: Any, build: Callable[[], Schema], name: str = "") -> Schema:
        if kind not in self.names:
            name = name or annotations.class_of(kind).__name__
            while name in (*_RESERVED, *self.names.values()):
                name += "_"
            self.names[kind] = name
            self.schemas[name] = build()
        return _ref(self.names[kind])

    def _single(self, kind: Any) -> Schema:
        kinds = typing.get_args(kind)
        if kind in _SCALARS:
            return dict(_SCALARS[kind])
        if kind is Card:
            return self._named(kind, _CARD.copy)
        if is_rule(kind):
            return self._named(_AnyRule(kind), dict, kind.__name__)
        if values := annotations.listed_values(kind):
            schema = {"enum": write(values)}
            return schema if kinds else self._named(kind, lambda: schema)
        if annotations.has_fields(kind):
            return self._of_class(kind)
        build = annotations.collection_of(kind)
        if build is dict:
            return {"type": "object", "additionalProperties": self.of(kinds[1])}
        if build and annotations.is_fixed_tuple(kind):
            items = [self.of(each) for each in kinds]
            return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}
        return {"type": "array", "items": self.of(kinds[0])}

    def _class(self, kind: Any) -> Schema:
        optional = [field.key for field in annotations.fields_of(kind) if not field.required]
        return _object(annotations.tag_of(kind), self._fields(kind), optional)

    def _fields(self, kind: Any, without: str = "") -> Schema:
        fields = [field for field in annotations.fields_of(kind) if field.name != without]
        schemas = {}
        for field in fields:
            schema = self.of(field.kind)
            schemas[field.key] = (
                {"anyOf": [{"type": "string"}, schema]} if field.is_seed else schema
            )
        return schemas
