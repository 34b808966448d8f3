"""The heuristic in King, from a compiled position to a move. It chooses as ``_king`` does."""

from cardrules.bots import _king_auction as auction
from cardrules.bots import _king_play as cards
from cardrules.encoding import _king as ids
from cardrules.fast import _king as game
from cardrules.fast._jit import inline_all, inlined
from cardrules.fast._king_auction import last_offer, least_worth, terms
from cardrules.fast._king_position import AUCTION, COUNTER, DECLARE, PLAY, Position
from cardrules.fast._king_tables import Tables
from cardrules.king._internals import _rules as rules

inline_all(auction)
inline_all(cards)
offer_of = inlined(ids.offer_of)


@inlined
def choose(p: Position, tables: Tables, voids: int) -> int:
    return _card(p, tables, voids) if p.phase == PLAY else call(p)


@inlined
def _card(p: Position, tables: Tables, voids: int) -> int:
    hand = game.hand(p, p.seat)
    seen = cards.Seen(
        p.seat, hand, p.live ^ hand, voids, p.table, p.led, game.kind_of(p, tables), p.trumps
    )
    return cards.choose_card(seen, p.playable)


@inlined
def call(p: Position) -> int:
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
