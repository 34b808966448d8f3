"""A refusal in JSON. Its details have no annotations, so their names say what they hold."""

import contextlib
from enum import StrEnum
from typing import Any, Self

from cardrules._core.cards import Card, Rank, Suit
from cardrules._core.errors import IllegalAction
from cardrules._core.features import supplied
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import TableRefusal
from cardrules._storage.misfit import Misfit, at, check_keys, object_in
from cardrules._storage.read import read
from cardrules._storage.write import write

_FIELDS = ("code", "message", "details")
_DETAILS = {
    "card": Card,
    "cards": tuple[Card, ...],
    "rank": Rank,
    "ranks": tuple[Rank, ...],
    "suit": Suit,
    "suits": tuple[Suit, ...],
}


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
    return dict(zip(_FIELDS, write((refusal.code, str(refusal), refusal.details)), strict=True))


def read_refusal(data: dict[str, Any], game: AnyGame | None) -> IllegalAction:
    check_keys(data, _FIELDS, _FIELDS)
    text, message = at("code", read, data["code"], str), at("message", read, data["message"], str)
    more = supplied("cardrules._storage", game, "MORE_CODES", ()) if game else ()
    codes = (*getattr(game, "Refusal", ()), *more, *TableRefusal, OtherCode.of(text))
    code = next(code for code in codes if code == text)
    own = supplied("cardrules._storage", game, "DETAIL_TYPES", {}) if game else {}
    details = at("details", _facts, data["details"], _DETAILS | own)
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
