"""From a player's few words to a move of King."""

from collections.abc import Sequence

from cardrules import king
from cardrules._core.cards import Card, Suit
from cardrules._core.options import whole_in
from cardrules.messages._typed.words import Named, Token, Unclear, Vocabulary, chosen, folded

_DIRECTIONS = {"up": "up", "u": "up", "down": "down", "d": "down"}


def move(
    view: king.View, seat: int, tokens: Sequence[Token], words: Vocabulary, names: Sequence[str]
) -> king.Move:
    match tokens:
        case ["pass"]:
            return king.Pass(seat)
        case ["accept"]:
            return king.Accept(seat)
        case ["refuse"]:
            return king.Refuse(seat)
    rest = tokens[1:] if tokens[0] in ("play", "bid", "declare") else tokens
    if offer := _offer(view, seat, rest):
        return offer
    if view.phase is king.Phase.DECLARE:
        return _declaration(view, seat, rest, words, names)
    is_half_an_offer = len(rest) == 1 and (str(rest[0]).isdigit() or rest[0] in _DIRECTIONS)
    if is_half_an_offer and view.phase is not king.Phase.PLAY:
        raise Unclear("play.which_way")
    return king.Play(seat, _one_card(view, seat, words.cards(rest)))


def _offer(view: king.View, seat: int, tokens: Sequence[Token]) -> king.Bid | king.Counter | None:
    text = "".join(map(str, tokens))
    way = text.lstrip("0123456789")
    tricks = whole_in(text.removesuffix(way))
    if tricks is None or way not in _DIRECTIONS or (way == "d" and view.phase is king.Phase.PLAY):
        return None
    if tricks == 0:
        raise Unclear("play.no_tricks")
    kind = king.Counter if view.phase in (king.Phase.OFFER, king.Phase.COUNTER) else king.Bid
    return kind(seat, tricks, king.Direction(_DIRECTIONS[way]))


def _one_card(view: king.View, seat: int, named: Sequence[Named]) -> Card:
    """A rank alone will do, where only one such card may be played."""
    if len(named) > 1:
        raise Unclear("play.one_card")
    rank, suit = named[0]
    if suit:
        return Card(rank, suit)
    plays = [move.card for move in view.legal_actions if isinstance(move, king.Play)]
    cards = [card for card in plays if card.rank is rank]
    if len(cards) > 1:
        choices = [king.Play(seat, card) for card in cards]
        raise Unclear("play.which_card", choices, cards=cards)
    return cards[0] if cards else chosen(named, view.hand)[0]


def _declaration(
    view: king.View, seat: int, tokens: Sequence[Token], words: Vocabulary, names: Sequence[str]
) -> king.Declare:
    """Such as ``hearts``, ``up hearts bia`` or ``down lead 2``. Unless told, the declarer leads."""
    seats = {str(other): other for other in range(len(names))} | {"me": seat}
    seats |= {word: other for other, name in enumerate(names) for word in folded(name).split()}
    unclear = Unclear("play.not_declared", list=", ".join(names))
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
    return king.Declare(seat, "down" if "down" in ways else "up", trump, lead)
