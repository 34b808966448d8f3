"""The bots' side of King: the heuristic from a view to a move, and what a search plays for."""

from cardrules import king
from cardrules._core.cards import SUITS
from cardrules.bots import _king_auction as auction
from cardrules.bots._king_play import Seen, choose_card, voids_after
from cardrules.king import _rulebook as rulebook
from cardrules.king._internals import PLAYS, mask_of, prices_in, suit_mask
from cardrules.king._internals import _rules as rules

UP, DOWN = king.Direction.UP, king.Direction.DOWN


def choose(view: king.View) -> king.Move:
    seat, hand, offer = view.to_act[0], mask_of(view.hand), view.counter or view.high_bid
    if view.phase is king.Phase.PLAY:
        playable = rulebook.playable(view._round.duties, hand)
        return PLAYS[seat][choose_card(seen_in(view), playable)]

    if view.phase is king.Phase.AUCTION:
        worths = [move.worth for move in view.legal_actions if type(move) is king.Bid]
        tricks, down = auction.bid(hand, min(worths), view.config.max_bid) if worths else (0, False)
        return king.Bid(seat, tricks, DOWN if down else UP) if tricks else king.Pass(seat)

    if view.phase is king.Phase.DECLARE:
        lead = (seat + auction.LEAD) % rules.SEATS
        if view.sale.direction is DOWN if view.sale else auction.prefers_down(hand):
            return king.Declare(seat, DOWN, None, lead)
        return king.Declare(seat, UP, SUITS[auction.best_trump(hand)], lead)

    assert offer is not None
    down = offer.direction is DOWN
    if view.phase is king.Phase.COUNTER:
        return king.Accept(seat) if auction.buys(hand, offer.tricks, down) else king.Refuse(seat)
    price = auction.asking_price(hand, offer.tricks, down)
    if not rules.within_limit(price, view.config.max_bid):
        return king.Refuse(seat)
    return king.Counter(seat, price, offer.direction) if price > offer.tricks else king.Accept(seat)


def worth(world: king.State, end: king.State, seat: int) -> int:
    """Of the hand that ``end`` has just finished."""
    return end.results[-1].scores[seat]


def seen_in(view: king.View) -> Seen:
    hand = mask_of(view.hand)
    others, voids, led = view._round.live ^ hand, 0, 0
    for index, play in enumerate([move for move in view.history if type(move) is king.Play]):
        led = led if index % rules.SEATS else suit_mask(play.card.suit)
        voids = voids_after(voids, play.seat, play.card._index, led)
    return Seen(
        seat=view.to_act[0],
        hand=hand,
        others=others,
        voids=voids,
        table=view._round.table,
        led=led if view.trick else 0,
        prices=prices_in(view.contract, view.declaration.direction if view.declaration else None),
        trumps=suit_mask(view.trump),
    )
