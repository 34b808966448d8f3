"""The JSON Schema of what a client sends and receives."""

import types
import typing
from collections.abc import Callable, Container
from typing import Any

from cardrules._core import annotations
from cardrules._core.cards import Card
from cardrules._core.protocols import AnyGame
from cardrules._games import home_name, plain_kinds
from cardrules._json.text import FORMAT
from cardrules._json.write import write

Schema = dict[str, Any]

_SCALARS: dict[Any, Schema] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    types.NoneType: {"type": "null"},
}


def json_schema(game: AnyGame) -> dict[str, Any]:
    """The JSON Schema (2020-12) of a game's configs, actions, views, events and refusals.

    Its ``$defs`` has one entry for each of those five, such as ``#/$defs/action``.
    """
    homes = dict.fromkeys([game.name, *map(home_name, plain_kinds(game))])
    found = _Definitions()
    documents = {
        "config": found.of(game.Config),
        "action": found.of(game.Action),
        "view": found.of_document(game.View, "view"),
        "event": found.of(game.Event),
        "refusal": _ref("Refusal"),
    }
    refusal = {"code": {"type": "string"}, "message": {"type": "string"}}
    found.schemas["Refusal"] = _object("refusal", {**refusal, "details": {"type": "object"}})
    for cls in (*plain_kinds(game), game.View):
        found.schemas[found.names[cls]]["properties"].update(_envelope([*homes]))
    found.schemas["Refusal"]["properties"].update(_envelope([*dict.fromkeys([*homes, None])]))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardrules {game.name}, format {FORMAT}",
        "anyOf": [_ref(name) for name in documents],
        "$defs": {
            **{name: {**each, "required": ["format", "game"]} for name, each in documents.items()},
            **found.schemas,
        },
    }


@annotations.cached
def check_storable(kind: Any) -> None:
    """Raise ``TypeError`` for a class with a field that JSON could not give back."""
    _Definitions().of_document(kind, "")


def _envelope(games: list[str | None]) -> Schema:
    return {"format": {"const": FORMAT}, "game": {"enum": games}}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _object(tag: str, fields: Schema, optional: Container[str] = ()) -> Schema:
    return {
        "type": "object",
        "properties": {"type": {"const": tag}, **fields},
        "required": ["type", *(key for key in fields if key not in optional)],
        "additionalProperties": False,
    }


class _Definitions:
    """The named schemas that a walk through the annotations has met."""

    def __init__(self) -> None:
        self.names: dict[Any, str] = {}
        self.schemas: dict[str, Schema] = {}

    def of(self, kind: Any, field: str = "") -> Schema:
        each = []
        for choice in annotations.choices(kind):
            each += [self._single(one, field) for one in annotations.classes_in(choice) or [choice]]
        return each[0] if len(each) == 1 else {"anyOf": each}

    def of_document(self, kind: Any, tag: str) -> Schema:
        """A class with a tag of its own. The ``game`` of a state or a view is not stored."""
        return self._named(kind, lambda: self._class(kind, tag, without="game"))

    def _named(self, kind: Any, build: Callable[[], Schema]) -> Schema:
        if kind not in self.names:
            name = annotations.class_of(kind).__name__
            while name in ("Refusal", *self.names.values()):
                name += "_"
            self.names[kind] = name
            self.schemas[name] = build()
        return _ref(self.names[kind])

    def _single(self, kind: Any, field: str) -> Schema:
        kinds = typing.get_args(kind)
        if kind in _SCALARS:
            return dict(_SCALARS[kind])
        if kind is Card:
            return self._named(kind, lambda: {"type": "string", "pattern": "^[2-9TJQKA][cdhs]$"})
        if values := annotations.listed_values(kind):
            schema = {"enum": write(values)}
            return schema if kinds else self._named(kind, lambda: schema)
        if annotations.has_fields(kind):
            return self._named(kind, lambda: self._class(kind, annotations.tag_of(kind)))
        build = annotations.collection_of(kind)
        if build is dict:
            self.of(kinds[0], field)
            return {"type": "object", "additionalProperties": self.of(kinds[1], field)}
        if build and annotations.is_fixed_tuple(kind):
            items = [self.of(each, field) for each in kinds]
            return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}
        if build:
            return {"type": "array", "items": self.of(kinds[0], field)}
        raise TypeError(
            f"JSON cannot hold {field or 'this'}: {kind!r}. Annotate it with bool, int, float, "
            "str, None, Card, an enum, an attrs class, a dataclass, or a collection or union "
            "of those."
        )

    def _class(self, kind: Any, tag: str, without: str = "") -> Schema:
        fields = [field for field in annotations.fields_of(kind) if field.name != without]
        schemas = {}
        for field in fields:
            schema = self.of(field.kind, f"{annotations.class_of(kind).__name__}.{field.name}")
            schemas[field.key] = (
                {"anyOf": [{"type": "string"}, schema]} if field.is_seed else schema
            )
        return _object(tag, schemas, [field.key for field in fields if not field.required])
