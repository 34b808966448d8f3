"""The heuristic in King, from a compiled position to a move. It chooses as ``_king`` does."""

from cardrules import king
from cardrules.bots import _king_auction as auction
from cardrules.bots import _king_play as cards
from cardrules.encoding import _king as ids
from cardrules.fast import _king as game
from cardrules.fast._jit import inline_all, inlined
from cardrules.fast._king import deal
from cardrules.fast._king_auction import last_offer, least_worth, terms
from cardrules.fast._king_position import AUCTION, COUNTER, DECLARE, PLAY, Position
from cardrules.fast._king_tables import Tables
from cardrules.king import _rules as rules
from cardrules.king._sample import Worlds as worlds_of

__all__ = ["deal", "worlds_of"]

inline_all(auction)
inline_all(cards)
offer_of = inlined(ids.offer_of)


Open = king.Move
"""The moves that every seat sees."""


@inlined
def voids_after(p: Position, voids: int, move: int) -> int:
    return cards.voids_after(voids, p.seat, move, p.led)


@inlined
def play_out(p: Position, tables: Tables, voids: int, move: int) -> int:
    """``move``, and then the heuristic's to the end of the hand. Returns the mover's score."""
    seat = p.seat
    while True:
        voids = voids_after(p, voids, move)
        game.step(p, tables, move)
        if game.is_over(p):
            return game.score(p, tables, seat)
        move = choose(p, tables, voids)


@inlined
def choose(p: Position, tables: Tables, voids: int) -> int:
    return _card(p, tables, voids) if p.phase == PLAY else _call(p)


@inlined
def _card(p: Position, tables: Tables, voids: int) -> int:
    hand = game.hand(p, p.seat)
    seen = cards.Seen(
        p.seat, hand, p.live ^ hand, voids, p.table, p.led, game.kind_of(p, tables), p.trumps
    )
    return cards.choose_card(seen, p.playable)


@inlined
def _call(p: Position) -> int:
    hand = game.hand(p, p.seat)
    if p.phase == AUCTION:
        tricks, down = auction.bid(hand, least_worth(p), p.max_bid)
        return ids.BID + offer_of(tricks, down) if tricks else ids.PASS
    if p.phase == DECLARE:
        down = p.down != 0 if p.sold else auction.prefers_down(hand)
        way = ids.DOWN if down else auction.best_trump(hand)
        return ids.DECLARE + rules.SEATS * way + auction.LEAD
    tricks, down = terms(last_offer(p))
    if p.phase == COUNTER:
        return ids.ACCEPT if auction.buys(hand, tricks, down) else ids.REFUSE
    price = auction.asking_price(hand, tricks, down)
    if not rules.within_limit(price, p.max_bid):
        return ids.REFUSE
    return ids.COUNTER + offer_of(price, down) if price > tricks else ids.ACCEPT
