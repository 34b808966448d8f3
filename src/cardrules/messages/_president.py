"""Which text tells each event and move of President."""

from cardrules import president
from cardrules.messages._wording import Case, Phrase
from cardrules.president import _refusals

SENTENCES = _refusals.SENTENCES
WORDS = {president.Title: "title.{}", president.Mode: "mode.{}"}


def move_case(action: president.Action) -> Case:
    return "", {}


def event_case(event: president.Event) -> Case:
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
