"""King in a batch: from hand to hand, and the arrays of ``encoding._king``.

A seat's first note is the set of suits that it has failed to follow.
"""

import numpy as np

from cardrules import king
from cardrules._core.bits import lowest_bit
from cardrules.encoding import _king as ids
from cardrules.fast._games import (
    Games,
    Row,
    deal_hand,
    deal_number,
    put,
    put_bits,
    put_match,
    put_one,
    put_seats,
)
from cardrules.fast._jit import inlined
from cardrules.fast._king import find_playable, kind_of, legal
from cardrules.fast._king import step as step_hand
from cardrules.fast._king_position import (
    AUCTION,
    NO_OFFER,
    OVER,
    PLAY,
    Position,
    count_of,
    dealt,
    hand,
    points_of,
)
from cardrules.fast._king_tables import Tables, first_kinds
from cardrules.fast._luck import any_bit
from cardrules.king import _rules as rules
from cardrules.king._cards import mask_of

__all__ = ["mask_of"]

_VOIDS = 0


def length(config: king.Config) -> int:
    return len(config.schedule)


def plan(config: king.Config) -> Row:
    """Each hand's kind and first seat."""
    dealers = [rules.dealer_of(config.first_dealer, deal) for deal in range(length(config))]
    firsts = [rules.first_seat(dealer, config.dealer_leads) for dealer in dealers]
    kinds = [first_kinds(config)[contract] for contract in config.schedule]
    return np.array(list(zip(kinds, firsts, strict=True)), np.int64)


@inlined
def begin(games: Games, game: int) -> None:
    p: Position = games.positions[game]
    deal = deal_number(games, game)
    p.kind, p.first_seat = games.plan[deal, 0], games.plan[deal, 1]
    p.ones = p.twos = p.live = 0
    for seat in range(rules.SEATS):
        cards = deal_hand(games, game, seat, p.live)
        p.live |= cards
        p.ones |= cards * (seat & 1)
        p.twos |= cards * (seat >> 1)
    p.tricks = p.taken = p.low_points = p.high_points = p.passed = p.trumps = 0
    p.high_bidder, p.high_bid, p.counter = rules.NOBODY, NO_OFFER, NO_OFFER
    p.sold = p.down = False
    p.phase, p.seat = PLAY, p.first_seat
    if kind_of(p, games.tables).contract == ids.FESTA:
        p.phase, p.seat = AUCTION, rules.next_bidder(p.first_seat, 0, rules.NOBODY, p.first_seat)
    find_playable(p, games.tables)


@inlined
def step(p: Position, tables: Tables, notes: Row, move: int) -> None:
    if p.led and not (p.led >> move) & 1:
        notes[p.seat, _VOIDS] |= 1 << _suit_number(p.led)
    step_hand(p, tables, move)


@inlined
def mark_legal(p: Position, tables: Tables, row: Row) -> None:
    first, moves = legal(p)
    put_bits(row, first, 0, moves)


@inlined
def any_move(p: Position, tables: Tables) -> int:
    first, moves = legal(p)
    return first + any_bit(p, moves)


@inlined
def _suit_number(suit: int) -> int:
    return lowest_bit(suit) // 13 if suit else -1


@inlined
def observe(games: Games, game: int, viewer: int, row: Row) -> None:
    p: Position = games.positions[game]
    seats, kind, scales = rules.SEATS, kind_of(p, games.tables), games.tables.scales
    at = put_bits(row, 0, 52, hand(p, viewer))
    for shown in (p.table, ~p.live):
        for turn in range(viewer, viewer + seats):
            at = put_bits(row, at, 52, dealt(p, turn % seats) & shown)
    for turn in range(viewer, viewer + seats):
        at = put_bits(row, at, 4, games.notes[game, turn % seats, _VOIDS])
    at = put_one(row, at, 4, _suit_number(p.led))
    at = put_one(row, at, 4, _suit_number(p.trumps))
    at = put(row, at, p.down)
    at = put_one(row, at, ids.FESTA + 1, kind.contract)
    at = put_one(row, at, OVER + 1, p.phase)
    at = put_seats(row, at, seats, viewer, 1 << p.seat)
    at = put_seats(row, at, seats, viewer, 1 << p.first_seat)
    at = _put_counts(row, at, viewer, p.tricks, rules.TRICKS)
    at = _put_counts(row, at, viewer, p.taken, max(rules.TRICKS, kind.count))
    at = put_seats(row, at, seats, viewer, p.passed)
    at = put_seats(row, at, seats, viewer, 0 if p.high_bid == NO_OFFER else 1 << p.high_bidder)
    at = put_one(row, at, ids.OFFERS, p.high_bid)
    at = put_one(row, at, ids.OFFERS, p.counter)
    at = put(row, at, p.sold)
    put_match(row, at, games, game, viewer, scales.score)
    if scales.price and kind.contract != ids.FESTA:
        _put_terms(row, at + seats + 1, p, games.tables, viewer)


@inlined
def _put_counts(row: Row, at: int, viewer: int, tally: int, most: int) -> int:
    for turn in range(viewer, viewer + rules.SEATS):
        at = put(row, at, count_of(tally, turn % rules.SEATS) / most)
    return at


@inlined
def _put_terms(row: Row, at: int, p: Position, tables: Tables, viewer: int) -> None:
    kind = kind_of(p, tables)
    for card in range(52):
        at = put(row, at, kind.by_card[card] / tables.scales.price)
    for number in range(rules.TRICKS):
        at = put(row, at, kind.by_trick[number] / tables.scales.price)
    at = put_one(row, at, 3, kind.hearts)
    at = put(row, at, kind.king_forced)
    for turn in range(viewer, viewer + rules.SEATS):
        at = put(row, at, points_of(p, kind, turn % rules.SEATS) / tables.scales.score)
