"""Which text tells each event and move of King."""

from cardrules import king
from cardrules.king import _refusals
from cardrules.messages._phrases import fields_of
from cardrules.messages._wording import Case, Phrase, signed

SENTENCES = _refusals.SENTENCES
WORDS = {king.Contract: "contract.{}", king.Direction: "direction.{}"}


def move_case(action: king.Action) -> Case:
    if isinstance(action, king.Declare):
        return _way(action), {}
    return "", {"cards": (action.card,)} if isinstance(action, king.Play) else {}


def event_case(event: king.Event) -> Case:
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
