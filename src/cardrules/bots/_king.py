"""The heuristic in King: the auction, and reading a view for the card play."""

from cardrules import king
from cardrules._core.cards import SUITS, Card, Suit
from cardrules.bots._king_play import choose_card
from cardrules.king import _rules as rules
from cardrules.king._cards import mask_of, suit_mask
from cardrules.king._config import CONTRACT_CODES
from cardrules.king._moves import PLAYS

UP, DOWN = king.Direction.UP, king.Direction.DOWN


def choose(view: king.View) -> king.Move:
    if view.phase is king.Phase.PLAY:
        return _card(view)
    return max(view.legal_actions, key=lambda move: _gain(view, move))


def _card(view: king.View) -> king.Play:
    hand = mask_of(view.hand)
    gone = mask_of(move.card for move in view.history if type(move) is king.Play)
    card = choose_card(
        hand,
        mask_of(move.card for move in view.legal_actions if type(move) is king.Play),
        rules.ALL_CARDS ^ hand ^ gone,
        mask_of(play.card for play in view.trick),
        suit_mask(view.trick[0].card.suit if view.trick else None),
        CONTRACT_CODES[view.contract],
        view.declaration is not None and view.declaration.direction is UP,
        suit_mask(view.trump),
    )
    return PLAYS[view.to_act[0]][card]


def _points(hand: tuple[Card, ...], direction: king.Direction, trump: Suit | None) -> float:
    honours = sum(max(card.rank - 10, 0) for card in hand)
    if direction is DOWN:
        return 325 - 75 * (0.25 + 0.3 * honours)
    return 25 * (0.25 * honours + 0.8 * sum(card.suit is trump for card in hand) - 1.8)


def _gain(view: king.View, move: king.Move) -> float:
    hand = view.hand
    declaring = {UP: max(_points(hand, UP, s) for s in SUITS), DOWN: _points(hand, DOWN, None)}
    defending = {UP: _points(hand, UP, None) + 55, DOWN: declaring[DOWN] - 30}
    offer = view.counter or view.high_bid
    match move:
        case king.Declare(seat, direction, trump, lead):
            return _points(hand, direction, trump) + (lead == (seat + (direction is DOWN)) % 4)
        case king.Bid():
            return declaring[move.direction] - move.worth
        case king.Accept() if offer and view.phase is king.Phase.OFFER:
            return defending[offer.direction] + offer.worth
        case king.Accept() if offer:
            return declaring[offer.direction] - offer.worth
        case king.Refuse() if view.phase is king.Phase.OFFER:
            return max(declaring.values())
        case king.Counter():
            return -1000
    return defending[offer.direction] if offer else sum(defending.values()) / 2
