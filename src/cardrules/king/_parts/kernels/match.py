"""King in a batch: from hand to hand, and the observation that ``arrays`` lays out."""

from typing import Any, NamedTuple

import numpy as np

from cardrules._core.bits import count_bits, lowest_bit
from cardrules._core.cards import DECK
from cardrules.fast._games import (
    Games,
    clipped,
    deal_hand,
    from_viewer,
    position_at,
    put,
    put_cards,
    put_flags,
    sheet_at,
)
from cardrules.fast._jit import inlined
from cardrules.fast._kernels import Match, Row
from cardrules.king._arithmetic import ALL_CARDS, SEATS, TRICKS, suits_in
from cardrules.king._choosing import Pool
from cardrules.king._config import Config, first_seat_in
from cardrules.king._pack import PACK
from cardrules.king._parts.action_ids import OFFERS
from cardrules.king._parts.arrays import FESTA, part_sizes, scales_of
from cardrules.king._parts.kernels import pool
from cardrules.king._parts.kernels.deal import (
    CHOOSE,
    NO_OFFER,
    Position,
    begin_hand,
    is_over,
    kind_of,
)


class Plan(NamedTuple):
    first_seats: Row
    """For each hand."""
    left: int
    """This and the next are a position's, as a match begins."""
    shares: Row
    price: int
    """What observations divide prices by, or 0 if they show none."""


def limits_of(config: Config) -> tuple[int | None, int]:
    return len(config.schedule), 0


def match_of(config: Config) -> Match:
    scales, whole = scales_of(config), pool.fields_of(Pool(config))
    first_seats = np.array([first_seat_in(config, n) for n in range(len(config.schedule))])
    return Match(
        widest=scales.score,
        # No seat makes the same bid twice, or more than four other calls.
        most_moves=len(DECK) + SEATS * (OFFERS + 4),
        pack=PACK,
        hand_size=None,
        part_sizes=part_sizes(config),
        plan=Plan(first_seats, whole["left"], np.array(whole["shares"]), scales.price),
    )


def carried_over(config: Config, record: Any) -> dict[str, Any]:
    """In a free order, the contracts of the hands before this one."""
    if not config.free_order:
        return {}
    chosen = len(config.schedule) - count_bits(int(record["left"]))
    earlier = chosen if record["phase"] == CHOOSE else chosen - 1
    return {"previous_contracts": pool.chosen_in(config, record, earlier)}


@inlined
def begin(games: Games, game: int) -> None:
    p: Position = position_at(games, game)
    number, dealt = sheet_at(games, game).deal_number, 0
    if number == 0:
        pool.refill(p, games.plan.left, games.plan.shares)
    p.kind = 0 if p.left else games.tables.schedule[number]
    p.first_seat = games.plan.first_seats[number]
    for seat in range(SEATS):
        p.dealt[seat] = deal_hand(games, game, seat, dealt)
        dealt |= p.dealt[seat]
    begin_hand(p, games.tables)


@inlined
def observe(games: Games, game: int, viewer: int, row: Row) -> None:
    p: Position = position_at(games, game)
    at, kind = games.starts[0], kind_of(p, games.tables)
    put_cards(row, at.hand, p.hands[viewer])
    for seat in range(SEATS):
        nth = from_viewer(seat, viewer, SEATS)
        put_flags(row, at.trick + 52 * nth, p.dealt[seat] & p.table)
        put_cards(row, at.played + 52 * nth, p.dealt[seat] ^ p.hands[seat])
        for suit in range(4):
            put(row, at.voids + 4 * nth + suit, (p.voids >> (4 * suit + seat)) & 1)
        put(row, at.tricks_won + nth, p.tricks_won[seat] / TRICKS)
        put(row, at.taken + nth, p.taken[seat] / max(TRICKS, kind.count))
    _put_earlier(row, at, p)

    put_flags(row, at.led, suits_in(p.led))
    put_flags(row, at.trump, suits_in(p.trumps))
    put(row, at.down, p.down)
    put(row, at.phase + p.phase, 1)
    put(row, at.to_act + from_viewer(p.seat, viewer, SEATS), not is_over(p))
    put(row, at.first_seat + from_viewer(p.first_seat, viewer, SEATS), 1)
    if games.plan.left:
        _put_pool(row, at, p, games, viewer)
        if p.phase == CHOOSE:  # There is no contract to show.
            return
    if kind.namings:
        put(row, at.has_trumps, 1)
    if kind.contract >= 0:
        put(row, at.contract + kind.contract, 1)
    if kind.contract == FESTA:
        _put_auction(row, at, p, viewer)
    elif games.plan.price:
        _put_terms(row, at, kind, games.plan.price)
        for seat in range(SEATS):
            share = clipped(p.points[seat] / games.widest)
            put(row, at.points + from_viewer(seat, viewer, SEATS), share)


@inlined
def _put_earlier(row: Row, at: Any, p: Position) -> None:
    """Nobody is known to have played a card before a position, so each seat has a share in it."""
    earlier = ALL_CARDS ^ (p.dealt[0] | p.dealt[1] | p.dealt[2] | p.dealt[3])
    while earlier:
        for seat in range(SEATS):
            put(row, at.played + 52 * seat + lowest_bit(earlier), 1 / SEATS)
        earlier &= earlier - 1


@inlined
def _put_pool(row: Row, at: Any, p: Position, games: Games, viewer: int) -> None:
    cell, most = at.remaining, -(-games.length // SEATS)
    for number in range(len(games.tables.options)):
        option = games.tables.options[number]
        if option.is_first:
            put(row, cell, count_bits(option.entries & p.left) / count_bits(option.entries))
            cell += 1
    for place in range(2 * SEATS):
        cell = at.shares + 2 * from_viewer(place // 2, viewer, SEATS) + place % 2
        put(row, cell, clipped(p.shares[place] / most))


@inlined
def _put_auction(row: Row, at: Any, p: Position, viewer: int) -> None:
    for seat in range(SEATS):
        put(row, at.passed + from_viewer(seat, viewer, SEATS), (p.passed >> seat) & 1)
    if p.high_bid != NO_OFFER:
        put(row, at.high_bidder + from_viewer(p.high_bidder, viewer, SEATS), 1)
        put(row, at.high_bid + p.high_bid, 1)
    if p.counter != NO_OFFER:
        put(row, at.counter + p.counter, 1)
    put(row, at.sold, p.sold)


@inlined
def _put_terms(row: Row, at: Any, kind: Any, over: int) -> None:
    for card in range(52):
        put(row, at.card_prices + card, kind.by_card[card] / over)
    for number in range(TRICKS):
        put(row, at.trick_prices + number, kind.by_trick[number] / over)
    put(row, at.hearts + kind.hearts, 1)
    put(row, at.king_forced, kind.king_forced)
