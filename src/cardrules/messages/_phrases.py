"""Which text tells each refusal, event and move of the package's games, and with what facts."""

import dataclasses
import re
from typing import Any, NamedTuple

import attrs

from cardrules import king, president
from cardrules._core.errors import IllegalAction
from cardrules._core.refusals import TableRefusal, sentence_key
from cardrules.messages._catalogue import english


class Phrase(NamedTuple):
    """A text's key and its facts. A fact may be a phrase, or a tuple of them."""

    key: str
    facts: dict[str, Any]


def snake_name(kind: type) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", kind.__name__).lower()


def field_names(kind: type) -> list[str]:
    fields: Any = ()
    if attrs.has(kind):
        fields = attrs.fields(kind)
    elif dataclasses.is_dataclass(kind):
        fields = dataclasses.fields(kind)
    return [field.name for field in fields if not field.name.startswith("_")]


def fields_of(value: object) -> dict[str, Any]:
    return {name: getattr(value, name) for name in field_names(type(value))}


def refusal_phrase(refusal: IllegalAction) -> Phrase | None:
    if not isinstance(refusal.code, president.Refusal | king.Refusal | TableRefusal):
        return None
    game = "king" if isinstance(refusal.code, king.Refusal) else "president"
    key, facts = f"refusal.{sentence_key(refusal.code, refusal.details)}", dict(refusal.details)
    if refusal.code == "no_such_seat" and "seat" in facts:  # It has a number, and no name.
        facts["seat"] = Phrase("number", {"number": facts["seat"]})
    return Phrase(f"{game}.{key}" if f"{game}.{key}" in english() else key, facts)


def move_phrase(action: object) -> Phrase | None:
    if not isinstance(action, president.Action | king.Action):
        return None
    case, facts = "", fields_of(action)
    if isinstance(action, king.Declare):
        case = _way(action)
    elif isinstance(action, king.Play):
        facts["cards"] = (action.card,)
    return Phrase(f"move.{snake_name(type(action))}{case}", facts)


def event_phrase(event: object) -> Phrase | None:
    if isinstance(event, president.MatchEnded | king.MatchEnded):
        facts = {"winners": event.winners, "points": max(event.scores)}
        return Phrase("match.won" if len(event.winners) == 1 else "match.shared", facts)
    if isinstance(event, president.Event):
        game, (case, more) = "president", _president_case(event)
    elif isinstance(event, king.Event):
        game, (case, more) = "king", _king_case(event)
    else:
        return None
    return Phrase(f"{game}.event.{snake_name(type(event))}{case}", fields_of(event) | more)


def _president_case(event: president.Event) -> tuple[str, dict[str, Any]]:
    match event:
        case president.Dealt():
            return "", {"round": event.deal_number + 1}
        case president.Exchanged():
            case = (".forced" if event.forced else "") + ("" if event.cards else ".hidden")
            return case, {"cards": president.by_strength(event.cards or ())}
        case president.Revolution(in_force=False):
            return ".counter", {}
        case president.TrickClosed():
            return f".{event.reason}", {}
        case president.WentOut(penalised=True):
            return ".penalised", {}
        case president.TimedOut(seat=None):
            return ".trick", {}
        case president.Scored(result):
            standings = tuple(
                Phrase("president.standing", {"seat": seat, "title": result.titles[seat]})
                for seat in result.ranking
            )
            return "", {"round": result.deal_number + 1, "standings": standings}
    return "", {}


def _king_case(event: king.Event) -> tuple[str, dict[str, Any]]:
    match event:
        case king.Dealt():
            case = ".festa" if event.contract is king.Contract.FESTA else ""
            return case, {"hand": event.deal_number + 1}
        case king.BidMade(equalled=True):
            return ".equalled", {}
        case king.AuctionEnded(high_bidder=None):
            return ".no_bid", {}
        case king.Accepted(sale=sale):
            return "", fields_of(sale) | {"points": sale.worth}
        case king.Declared():
            return _way(event), {}
        case king.TrickWon():
            case = ".trumped" if event.trumped else ".scoring" if event.points else ""
            return case, {"trick": event.number + 1, "points": signed(event.points)}
        case king.Scored(result):
            standings = tuple(
                Phrase("king.standing", {"seat": seat, "points": signed(points)})
                for seat, points in enumerate(result.scores)
            )
            return "", {"hand": result.deal_number + 1, "standings": standings}
    return "", {}


def _way(declaration: king.Declare | king.Declared) -> str:
    if declaration.direction is king.Direction.DOWN:
        return ".down"
    return ".up" if declaration.trump else ".no_trump"


def signed(points: int) -> Phrase:
    return Phrase("number.gain" if points > 0 else "number", {"number": points})
