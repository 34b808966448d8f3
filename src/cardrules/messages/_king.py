"""Which text tells each event and move of King."""

from cardrules import king
from cardrules._core.cards import Card, Rank, Suit
from cardrules.king._internals import _codes, _sheet_rows, by_price, prices_in, terms_of
from cardrules.messages._phrases import fields_of
from cardrules.messages._wording import Case, Phrase, signed

SENTENCES = _codes.SENTENCES | _sheet_rows.SENTENCES
WORDS = {king.Contract: "contract.{}", king.Direction: "direction.{}"}


def _prices_in_goals() -> dict[str, dict[str, int]]:
    negative = [contract for contract in king.Contract if contract is not king.Contract.FESTA]
    filled = {f"contract.{each}.goal": {"price": -prices_in(each).each} for each in negative}
    up, down = prices_in(king.Contract.FESTA), prices_in(king.Contract.FESTA, king.Direction.DOWN)
    return filled | {
        "contract.festa.goal": {"up": up.each, "start": down.start, "down": -down.each}
    }


CONSTANTS = _prices_in_goals()


def contract_name(contract: object) -> Phrase:
    """Terms go by their own name, unless it is that of one of the source's hands."""
    if isinstance(contract, king.Terms) and contract.name not in tuple(king.Contract):
        return Phrase("terms.name", {"name": contract.name.replace("_", " ").capitalize()})
    return Phrase(f"contract.{contract}", {})


def goal(contract: object) -> list[Phrase]:
    """What a hand is played for, a sentence at a time."""
    if not isinstance(contract, king.Terms) or (
        contract.name in tuple(king.Contract) and contract == terms_of(king.Contract(contract.name))
    ):
        return [Phrase(f"contract.{contract}.goal", {})]
    told = [_priced("trick", contract.trick)] if contract.trick else []
    for points, cards in by_price(contract.cards).items():
        told += _priced_cards(cards, points)
    for points, numbers in by_price(contract.tricks).items():
        told.append(_priced("more" if contract.trick else "tricks", points, numbers=tuple(numbers)))
    if contract.hearts is not king.Hearts.FREE:
        told.append(Phrase(f"terms.hearts.{contract.hearts}", {}))
    return [*told, Phrase("terms.king_forced", {})] if contract.king_forced else told


def told_in_full(value: object) -> tuple[Phrase, list[Phrase]] | None:
    """For a lobby, the name and the sentences of an option's value that is more than a word."""
    return (contract_name(value), goal(value)) if isinstance(value, king.Terms) else None


def _priced_cards(cards: list[Card], points: int) -> list[Phrase]:
    """A whole suit is told by its name."""
    suits = [suit for suit in Suit if sum(card.suit is suit for card in cards) == len(Rank)]
    told = [_priced("suit", points, suit=suit) for suit in suits]
    rest = tuple(card for card in cards if card.suit not in suits)
    return [*told, _priced("cards", points, cards=rest)] if rest else told


def _priced(what: str, points: int, **facts: object) -> Phrase:
    return Phrase(
        f"terms.{what}.{'costs' if points < 0 else 'earns'}", {"price": abs(points), **facts}
    )


def move_case(action: king.Action) -> Case:
    if isinstance(action, king.Declare):
        return _way(action), {}
    return "", {"cards": (action.card,)} if isinstance(action, king.Play) else {}


def event_case(event: king.Event) -> Case:
    match event:
        case king.Dealt():
            case = ".festa" if event.contract is king.Contract.FESTA else ""
            facts = {"hand": event.deal_number + 1, "contract": contract_name(event.contract)}
            if start := event.start:
                return ".position", facts | {"leader": start.leader}
            return case, facts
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
