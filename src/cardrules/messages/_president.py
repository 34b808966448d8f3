"""Which text tells each event and move of President."""

from cardrules import president
from cardrules.messages._wording import Case, Laid, Name, Phrase, as_laid
from cardrules.president._internals import _refusals

SENTENCES = _refusals.SENTENCES
WORDS = {president.Title: "title.{}", president.Mode: "mode.{}"}


def move_case(action: president.Action) -> Case:
    return "", {"cards": as_laid(action)} if isinstance(action, president.Play) else {}


def laid_from(cards: str) -> Laid:
    """The cards of a play that is given as text, such as ``Th Xr=Ts``."""
    return as_laid(president.Play(0, cards))


def is_sequence(play: president.Play) -> bool:
    return len({card.rank for card in play.cards + play.stand_ins if not card.is_joker}) > 1


def event_case(event: president.Event) -> Case:
    match event:
        case president.Dealt():
            return "", {"round": event.deal_number + 1}
        case president.Exchanged():
            case = (".forced" if event.forced else "") + ("" if event.cards else ".hidden")
            return case, {"cards": president.by_strength(event.cards or ())}
        case president.Played():
            return "", {"cards": as_laid(event)}
        case president.Bound(rank=None) | president.Skipped(rank=None):
            return ".jokers", {}
        case president.PassedOver(rule=rule):
            return "", {"rule": _rule(rule)}
        case president.Revolution(for_trick=True):
            return ".for_trick" if event.in_force else ".for_trick.counter", {}
        case president.Revolution(in_force=False):
            return ".counter", {}
        case president.TrickClosed(rule=str(rule)):
            return ".rule", {"rule": _rule(rule)}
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


def _rule(name: str) -> Name:
    return Name(f"president.rule.{name}", name)
