"""The rival in King, from a view to a move."""

from collections.abc import Iterable

from cardrules import DECK, Card, Suit, king

from . import king_auction as auction
from . import king_rules as rules
from .king_play import Seen, choose_card, voids_after

UP, DOWN = king.Direction.UP, king.Direction.DOWN
SUITS = tuple(Suit)
BITS = {card: bit for bit, card in enumerate(DECK)}
CONTRACTS = ("no_tricks", "no_hearts", "no_queens", "no_men", "no_king", "last_two", "festa")


def mask_of(cards: Iterable[Card]) -> int:
    return sum([1 << BITS[card] for card in cards])


def choose(view: king.View) -> king.Move:
    seat, hand, offer = view.to_act[0], mask_of(view.hand), view.counter or view.high_bid
    if view.phase is king.Phase.PLAY:
        playable = mask_of([move.card for move in view.legal_actions if type(move) is king.Play])
        return king.Play(seat, DECK[choose_card(seen_in(view), playable)])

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


def seen_in(view: king.View) -> Seen:
    hand = mask_of(view.hand)
    others, voids, led = rules.ALL_CARDS ^ hand, 0, 0
    for index, play in enumerate([move for move in view.history if type(move) is king.Play]):
        card = BITS[play.card]
        others ^= 1 << card
        led = led if index % rules.SEATS else rules.suit_of(card)
        voids = voids_after(voids, play.seat, card, led)
    return Seen(
        seat=view.to_act[0],
        hand=hand,
        others=others,
        voids=voids,
        table=mask_of([play.card for play in view.trick]),
        led=led if view.trick else 0,
        contract=CONTRACTS.index(str(view.contract)),
        down=view.declaration is not None and view.declaration.direction is DOWN,
        trumps=0 if view.trump is None else rules.suit_of(13 * SUITS.index(view.trump)),
    )
