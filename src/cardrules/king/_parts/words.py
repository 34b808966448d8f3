"""King in words: which text tells each event and move, and how a typed move is read."""

from collections.abc import Iterator, Sequence

from cardrules._core.cards import Card, Rank, Suit
from cardrules._core.errors import IllegalAction
from cardrules._core.options import whole_in
from cardrules._core.typed_words import Named, Token, Unclear, Vocabulary, chosen, folded, words_in
from cardrules._core.wording import Case, Name, Phrase, fields_of, signed
from cardrules.king._actions import (
    Accept,
    Action,
    Bid,
    Choose,
    Counter,
    Declare,
    Move,
    Pass,
    Play,
    Refuse,
)
from cardrules.king._contracts import (
    Contract,
    Hearts,
    Terms,
    by_price,
    has_trumps,
    prices_in,
    terms_of,
)
from cardrules.king._events import (
    Accepted,
    AuctionEnded,
    BidMade,
    Chose,
    Dealt,
    Declared,
    Event,
    Scored,
    TrickWon,
)
from cardrules.king._offer import Direction
from cardrules.king._refusals import SENTENCES as _GAME_SENTENCES
from cardrules.king._round import Phase
from cardrules.king._sheet_rows import SENTENCES as _SHEET_SENTENCES
from cardrules.king._state import View

SENTENCES = _GAME_SENTENCES | _SHEET_SENTENCES
WORDS: dict[type, str] = {Contract: "contract.{}", Direction: "direction.{}"}
_DIRECTIONS = {"up": "up", "u": "up", "down": "down", "d": "down"}


def _prices_in_goals() -> dict[str, dict[str, int]]:
    negative = [contract for contract in Contract if contract is not Contract.FESTA]
    filled = {f"contract.{each}.goal": {"price": -prices_in(each).each} for each in negative}
    up, down = prices_in(Contract.FESTA), prices_in(Contract.FESTA, Direction.DOWN)
    return filled | {
        "contract.festa.goal": {"up": up.each, "start": down.start, "down": -down.each}
    }


CONSTANTS = _prices_in_goals()


def _contract_name(contract: object) -> Phrase:
    """A contract goes by its own name, unless the language has a word for it."""
    return Phrase("terms.name", {"name": Name(f"contract.{contract}", str(contract))})


def _goal(contract: object) -> list[Phrase]:
    """What a hand is played for, a sentence at a time."""
    if not isinstance(contract, Terms) or (
        contract.name in tuple(Contract) and contract == terms_of(Contract(contract.name))
    ):
        return [Phrase(f"contract.{contract}.goal", {})]
    told = [_priced("trick", contract.trick)] if contract.trick else []
    for points, cards in by_price(contract.cards).items():
        told += _priced_cards(cards, points)
    for points, numbers in by_price(contract.tricks).items():
        told.append(_priced("more" if contract.trick else "tricks", points, numbers=tuple(numbers)))
    if contract.trumps:
        told.append(Phrase("terms.trumps", {}))
    if contract.hearts is not Hearts.FREE:
        told.append(Phrase(f"terms.hearts.{contract.hearts}", {}))
    return [*told, Phrase("terms.king_forced", {})] if contract.king_forced else told


def told_in_full(value: object) -> tuple[Phrase, list[Phrase]] | None:
    """The name and the goal of a hand's own terms."""
    return (_contract_name(value), _goal(value)) if isinstance(value, Terms) else None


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


def move_case(action: Action) -> Case:
    if isinstance(action, Declare):
        return _way(action), {}
    if isinstance(action, Choose):
        return ".trumps" if action.trump else "", {"contract": _contract_name(action.contract)}
    return "", {"cards": (action.card,)} if isinstance(action, Play) else {}


def event_case(event: Event) -> Case:
    match event:
        case Dealt(contract=None):
            return ".choice", {"hand": event.deal_number + 1}
        case Dealt():
            case = ".festa" if event.contract is Contract.FESTA else ""
            facts = {"hand": event.deal_number + 1, "contract": _contract_name(event.contract)}
            if start := event.start:
                return ".position", facts | {"leader": start.leader}
            return case, facts
        case Chose():
            case = ".trumps" if event.trump else ".no_trump" if has_trumps(event.contract) else ""
            return case, {"contract": _contract_name(event.contract)}
        case BidMade(equalled=True):
            return ".equalled", {}
        case AuctionEnded(high_bidder=None):
            return ".no_bid", {}
        case Accepted(sale=sale):
            return "", fields_of(sale) | {"points": sale.worth}
        case Declared():
            return _way(event), {}
        case TrickWon():
            case = ".trumped" if event.trumped else ".scoring" if event.points else ""
            return case, {"trick": event.number + 1, "points": signed(event.points)}
        case Scored(result):
            standings = tuple(
                Phrase("king.standing", {"seat": seat, "points": signed(points)})
                for seat, points in enumerate(result.scores)
            )
            return "", {"hand": result.deal_number + 1, "standings": standings}
    return "", {}


def _way(declaration: Declare | Declared) -> str:
    if declaration.direction is Direction.DOWN:
        return ".down"
    return ".up" if declaration.trump else ".no_trump"


def advice(refusal: IllegalAction) -> Phrase | None:
    """King's refusals say it all."""
    return None


def typed_move(view: View, seat: int, line: str, words: Vocabulary, names: Sequence[str]) -> Move:
    """The move that a player means by ``qh``, ``3 up`` or ``no queens``, legal or not."""
    tokens = words.tokens(line)
    match tokens:
        case ["pass"]:
            return Pass(seat)
        case _ if view.phase is Phase.CHOOSE or tokens[:1] == ["choose"]:
            return _choice(view, seat, line, words)
        case []:
            raise Unclear
        case ["accept"]:
            return Accept(seat)
        case ["refuse"]:
            return Refuse(seat)
    rest = tokens[1:] if tokens[0] in ("play", "bid", "declare") else tokens
    if offer := _offer(view, seat, rest):
        return offer
    if view.phase is Phase.DECLARE:
        return _declaration(view, seat, rest, words, names)
    is_half_an_offer = len(rest) == 1 and (str(rest[0]).isdigit() or rest[0] in _DIRECTIONS)
    if is_half_an_offer and view.phase is not Phase.PLAY:
        raise Unclear("play.which_way")
    return Play(seat, _one_card(view, seat, words.cards(rest)))


def _offer(view: View, seat: int, tokens: Sequence[Token]) -> Bid | Counter | None:
    text = "".join(map(str, tokens))
    way = text.lstrip("0123456789")
    tricks = whole_in(text.removesuffix(way))
    if tricks is None or way not in _DIRECTIONS or (way == "d" and view.phase is Phase.PLAY):
        return None
    if tricks == 0:
        raise Unclear("play.no_tricks")
    kind = Counter if view.phase in (Phase.OFFER, Phase.COUNTER) else Bid
    return kind(seat, tricks, Direction(_DIRECTIONS[way]))


def _one_card(view: View, seat: int, named: Sequence[Named]) -> Card:
    """A rank alone will do, where only one such card may be played."""
    if len(named) > 1:
        raise Unclear("play.one_card")
    rank, suit = named[0]
    if suit:
        return Card(rank, suit)
    plays = [move.card for move in view.legal_actions if isinstance(move, Play)]
    cards = [card for card in plays if card.rank is rank]
    if len(cards) > 1:
        choices = [Play(seat, card) for card in cards]
        raise Unclear("play.which_card", choices, cards=cards)
    return cards[0] if cards else chosen(named, view.hand)[0]


def _declaration(
    view: View, seat: int, tokens: Sequence[Token], words: Vocabulary, names: Sequence[str]
) -> Declare:
    """Such as ``hearts``, ``up hearts bia`` or ``down lead 2``. Unless told, the declarer leads."""
    seats = {str(other): other for other in range(len(names))} | {"me": seat}
    seats |= {word: other for other, name in enumerate(names) for word in folded(name).split()}
    case = "" if view.config.allow_down else ".up"
    unclear = Unclear(f"play.not_declared{case}", list=", ".join(names))
    ways: set[str] = set()
    trumps: set[Suit | None] = set()
    leads: set[int] = set()
    for token in tokens:
        if token in ("up", "down"):
            ways.add(str(token))
        elif token == "d":  # Diamonds, or down?
            raise unclear
        elif token in ("no_trump", "refuse"):  # The second is the "no" of "no trumps".
            trumps.add(None)
        elif suit := words.suit(token):
            trumps.add(suit)
        elif token in seats:
            leads.add(seats[str(token)])
        else:
            raise unclear
    if len(ways) > 1 or len(trumps) > 1 or len(leads) > 1 or not (ways or trumps):
        raise unclear
    trump, lead = next(iter(trumps), None), next(iter(leads), seat)
    if "down" in ways and trump:
        raise Unclear("play.down_with_trumps")
    if "up" in ways and not trumps and view.config.allow_no_trump:
        raise Unclear("play.which_trump")
    return Declare(seat, "down" if "down" in ways else "up", trump, lead)


def _choice(view: View, seat: int, line: str, words: Vocabulary) -> Choose:
    """A contract by its name, with any trumps. A part will do, if only one legal choice has it."""
    spellings = {
        Choose(seat, contract, trump): list(_spellings(contract, trump, words))
        for contract in dict.fromkeys(view.config.schedule)
        for trump in ((*Suit, None) if has_trumps(contract) else (None,))
    }
    telling = {word for ways in spellings.values() for way in ways for word in way}
    typed = {
        word
        for word in words_in(line.replace("_", " "))
        if word in telling or words.tokens(word) not in ([], ["choose"])
    }
    whole = [move for move, ways in spellings.items() if typed in ways]
    partly = [move for move, ways in spellings.items() if any(typed <= way for way in ways)]
    meant = whole or [move for move in partly if move in view.legal_actions] or partly
    if not meant:
        raise Unclear("play.not_chosen")
    if len(meant) > 1:
        raise Unclear("play.which_contract", meant)
    return meant[0]


def _spellings(
    contract: Contract | Terms, trump: Suit | None, words: Vocabulary
) -> Iterator[set[str]]:
    """Each set of words that names the choice in full."""
    names = [str(contract).replace("_", " "), *(it.contract(contract) for it in words.languages)]
    trumps = [] if has_trumps(contract) else [""]
    for language in words.languages if has_trumps(contract) else ():
        if trump:
            trumps += [language.text(f"suit.{trump}{form}") for form in ("", ".symbol", ".letter")]
        else:
            trumps += [language.text("label.no_trump"), *language.text("word.no_trump").split()]
    return (set(words_in(f"{name} {suit}")) for name in names for suit in trumps)
