"""What a game answers to an action, in JSON: several events, or a refusal.

A refusal's details have no annotations, so their names say what they hold.
"""

import contextlib
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, Self

from cardrules._core.annotations import has_fields, tag_of
from cardrules._core.cards import Card, Rank, Suit
from cardrules._core.errors import IllegalAction
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import TableRefusal
from cardrules._storage.games import home_name, storage_of
from cardrules._storage.json_text import Misfit, at, check_keys, object_in, unexpected
from cardrules._storage.read import Reader, read
from cardrules._storage.write import check_storable, write

_REFUSAL_FIELDS = ("code", "message", "details")
_DETAILS = {
    "card": Card,
    "cards": tuple[Card, ...],
    "rank": Rank,
    "ranks": tuple[Rank, ...],
    "suit": Suit,
    "suits": tuple[Suit, ...],
}


def are_events(value: object) -> bool:
    return type(value) in (tuple, list) and all(
        has_fields(type(each)) and hasattr(each, "for_seat")
        for each in value  # type: ignore[attr-defined]
    )


def game_of(events: Sequence[Any]) -> str | None:
    """The name of the events' game. No event at all has none."""
    names = {home_name(type(event)) for event in events}
    if len(names) > 1:
        raise TypeError("Expected the events of one game, but these are of several.")
    return next(iter(names), None)


def write_events(events: Sequence[Any]) -> dict[str, Any]:
    for event in events:
        check_storable(type(event))
    return {"events": write(events)}


def read_events(data: dict[str, Any], kinds: Iterable[Any], reader: Reader) -> tuple[Any, ...]:
    check_keys(data, ["events"], ["events"])

    def read_all(items: object, classes: dict[str, Any]) -> tuple[Any, ...]:
        if type(items) is not list or (items and not classes):
            raise unexpected("a list of the events of a game in games=", items)
        return tuple(at(index, reader.tagged, item, classes) for index, item in enumerate(items))

    return at("events", read_all, data["events"], {tag_of(kind): kind for kind in kinds})


class OtherCode(StrEnum):
    """Stands for the code of a game whose enum is not known. It equals the code's text."""

    @classmethod
    def of(cls, text: str) -> Self:
        code = str.__new__(cls, text)
        code._name_, code._value_ = text.upper(), text
        return code

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return OtherCode.of, (self.value,)


def write_refusal(refusal: IllegalAction) -> dict[str, Any]:
    return dict(
        zip(_REFUSAL_FIELDS, write((refusal.code, str(refusal), refusal.details)), strict=True)
    )


def read_refusal(data: dict[str, Any], game: AnyGame | None) -> IllegalAction:
    check_keys(data, _REFUSAL_FIELDS, _REFUSAL_FIELDS)
    text, message = at("code", read, data["code"], str), at("message", read, data["message"], str)
    part = storage_of(game)
    more_codes, more_types = (part.MORE_CODES, part.DETAIL_TYPES) if part else ((), {})
    codes = (*getattr(game, "Refusal", ()), *more_codes, *TableRefusal, OtherCode.of(text))
    code = next(code for code in codes if code == text)
    details = at("details", _facts, data["details"], {**_DETAILS, **more_types})
    return IllegalAction(code, message, details)


def _facts(data: object, usual: dict[str, Any]) -> dict[str, Any]:
    facts = {}
    for key, fact in object_in(data).items():
        facts[key] = at(key, _plain, fact, usual)
        if key in usual:
            with contextlib.suppress(Misfit):
                facts[key] = read(fact, usual[key])
    return facts


def _plain(data: Any, usual: dict[str, Any]) -> Any:
    if isinstance(data, list):
        return tuple([at(index, _plain, item, usual) for index, item in enumerate(data)])
    return _facts(data, usual) if isinstance(data, dict) else read(data, type(data))
