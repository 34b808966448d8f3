"""The words on a table of King, and the pace of its bots."""

from collections.abc import Collection

from cardrules import king

from ..words import Words

GAME = king
SEAT_OPTIONS = ("first_dealer",)
READING_SECONDS: dict[type, float] = {king.TrickWon: 1.0, king.Declared: 1.5, king.Dealt: 2.5}


def is_race(config: king.Config, events: Collection[type]) -> bool:
    return False


def goals(config: king.Config, words: Words) -> list[tuple[str, str]]:
    """Each contract of the schedule: its name, and what it is played for."""
    language = words.language
    return [
        (language.contract(each), language.goal(each)) for each in dict.fromkeys(config.schedule)
    ]


def row(result: king.Result, words: Words) -> dict[str, object]:
    roles = {}
    if result.contract is king.Contract.FESTA:
        roles[result.first_seat] = words("label.owner")
    if result.sale:
        roles[result.sale.buyer] = words("page.buyer")
    return {"name": _contract(result, words), "roles": roles}


def captions(view: king.View, words: Words) -> dict[str, object]:
    sale, moves = view.sale, []
    for move in view.legal_actions:
        if isinstance(move, king.Bid | king.Counter):
            moves.append(words.move(move, _offer(move, words)))
        elif isinstance(move, king.Declare) and move.lead == view.seat:
            moves.append(words.move(move, _way(move, words)))
    return {
        "deal": words("label.hand_of", hand=view.deal_number + 1, hands=len(view.config.schedule)),
        "contract": _contract(view, words),
        "marks": [],
        "note": words("page.sold", name=words.names[sale.buyer], offer=_offer(sale, words))
        if sale and view.phase is king.Phase.DECLARE
        else "",
        "prompt": _prompt(view, words),
        "moves": moves,
    }


def _contract(hand: king.View | king.Result, words: Words) -> str:
    name = words.language.contract(hand.contract)
    return f"{name} {_way(hand.declaration, words)}" if hand.declaration else name


def _way(declaration: king.Declare, words: Words) -> str:
    way = words(f"direction.{declaration.direction}")
    if trump := declaration.trump:
        return f"{way}, {words(f'suit.{trump}.symbol')}\ufe0e {words(f'suit.{trump}')}"
    is_up = declaration.direction is king.Direction.UP
    return f"{way}, {words('label.no_trump').lower()}" if is_up else way


def _offer(offer: king.Bid | king.Counter | king.Sale, words: Words) -> str:
    tricks = words("label.offer", tricks=offer.tricks, direction=offer.direction)
    return words("page.worth", offer=tricks, points=offer.worth)


def _prompt(view: king.View, words: Words) -> str:
    offer = view.counter or view.high_bid
    if offer and view.phase in (king.Phase.OFFER, king.Phase.COUNTER):
        key = "page.asks" if view.counter else "page.offers"
        return words(key, name=words.names[offer.seat], offer=_offer(offer, words))
    if view.terms:
        return f"{words('page.your_turn')} {words.language.goal(view.contract)}"
    return words("page.your_turn")
