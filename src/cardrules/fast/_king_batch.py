"""King in a batch: from hand to hand, and the arrays of ``encoding._king``.

A sheet's notes have a nibble for each seat: the suits that it has failed to follow.
"""

from typing import Any

import numpy as np

from cardrules import king
from cardrules._core.bits import lowest_bit
from cardrules.encoding import _king as ids
from cardrules.fast._cells import put, put_bits, put_bytes, put_floats
from cardrules.fast._games import (
    Games,
    Row,
    clipped,
    deal_hand,
    from_viewer,
    one_bit,
    position_at,
    sheet_at,
)
from cardrules.fast._jit import inlined
from cardrules.fast._king import find_playable, kind_of
from cardrules.fast._king import step as step_hand
from cardrules.fast._king_auction import calls
from cardrules.fast._king_position import (
    AUCTION,
    NO_OFFER,
    OVER,
    PLAY,
    Position,
    hands_from,
    points_of,
)
from cardrules.fast._king_tables import Tables, first_kinds
from cardrules.fast._records import local_copy
from cardrules.fast._rng import any_bit
from cardrules.king._internals import _rules as rules
from cardrules.king._internals import cards_in, mask_of

__all__ = ["cards_in", "mask_of"]

SEAT_NOTES = 0


def most_moves(config: king.Config) -> int:
    """In one hand. No seat makes the same bid twice, or more than three other calls."""
    return 52 + rules.SEATS * (ids.OFFERS + 3)


def length(config: king.Config) -> int:
    return len(config.schedule)


def plan(config: king.Config) -> Row:
    """Each hand's kind and first seat."""
    dealers = [rules.dealer_of(config.first_dealer, deal) for deal in range(length(config))]
    firsts = [rules.first_seat(dealer, config.dealer_leads) for dealer in dealers]
    kinds = [first_kinds(config)[contract] for contract in config.schedule]
    return np.array(list(zip(kinds, firsts, strict=True)), np.int64)


def carried_over(games: Games, game: int) -> dict[str, Any]:
    """What a snapshot holds of the hands before this one, besides the scores."""
    return {}


def load_notes(games: Games, game: int, state: king.State) -> None:
    plays, notes = [move for move in state.history if type(move) is king.Play], 0
    for number, play in enumerate(plays):
        led = rules.suit_of(plays[number - number % rules.SEATS].card._index)
        notes |= _void_shown(play.seat, play.card._index, led)
    games.sheets["notes"][game] = notes


@inlined
def widest(games: Games) -> int:
    score: int = games.tables.scales.score
    return score


@inlined
def begin(games: Games, game: int) -> None:
    p: Position = position_at(games, game)
    deal = sheet_at(games, game).deal_number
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
def await_move(games: Games, game: int) -> None:
    games.plays[np.uint64(game)] = position_at(games, game).playable


@inlined
def step(games: Games, game: int, move: int) -> None:
    p: Position = position_at(games, game)
    sheet_at(games, game).notes |= _void_shown(p.seat, move, p.led)
    step_hand(p, games.tables, move)


@inlined
def _void_shown(seat: int, card: int, led: int) -> int:
    follows = (led >> (card & 63)) & 1
    return (_suit_flag(led) << (4 * seat)) & (follows - 1)


@inlined
def _suit_flag(suit: int) -> int:
    """``rules.suits_in`` for a whole suit or none, from the bits where two suits meet."""
    return (suit >> 12) & 0b0011 | (suit >> 36) & 0b1100


@inlined
def voids(sheet: Any) -> int:
    """The notes as the heuristic takes them, with a nibble for each suit and a bit for a seat."""
    by_suit = 0
    for seat in range(rules.SEATS):
        for suit in range(4):
            by_suit |= ((sheet.notes >> (4 * seat + suit)) & 1) << (4 * suit + seat)
    return by_suit


@inlined
def mark_calls(p: Position, row: Row) -> None:
    """The legal moves before play."""
    first, moves = calls(p)
    while moves:
        row[first + lowest_bit(moves)] = True
        moves &= moves - 1


@inlined
def any_call(p: Position) -> int:
    first, moves = calls(p)
    return first + any_bit(p, moves)


@inlined
def observe(games: Games, game: int, viewer: int, row: Row) -> None:
    p: Position = position_at(games, game)
    sheet, kind, seats = sheet_at(games, game), kind_of(p, games.tables), rules.SEATS
    at = _put_cards(row, 0, local_copy(p), viewer, sheet.earlier)

    flags, size = from_viewer(sheet.notes, 4, seats, viewer), 4 * seats
    flags, size = _then(flags, size, 4, _suit_flag(p.led))
    flags, size = _then(flags, size, 4, _suit_flag(p.trumps))
    flags, size = _then(flags, size, 1, p.down)
    flags, size = _then(flags, size, ids.FESTA + 1, one_bit(kind.contract))
    flags, size = _then(flags, size, OVER + 1, 1 << p.phase)
    flags, size = _then(flags, size, seats, _seat_flag(p.seat, viewer, p.phase != OVER))
    flags, size = _then(flags, size, seats, _seat_flag(p.first_seat, viewer, True))
    at = put_bits(row, at, size, flags)

    tricks, taken = from_viewer(p.tricks, 8, seats, viewer), from_viewer(p.taken, 8, seats, viewer)
    at = put_bytes(row, at, seats, tricks, rules.TRICKS)
    at = put_bytes(row, at, seats, taken, max(rules.TRICKS, kind.count))

    auction = _auction_flags(p, viewer) if kind.contract == ids.FESTA else 0
    at = put_bits(row, at, 2 * seats + 2 * ids.OFFERS + 1, auction)
    at = put_floats(row, at, seats, sheet.scores, viewer)
    at = put(row, at, sheet.deals_left)
    if games.tables.scales.price:
        _put_terms(row, at, p, games.tables, viewer)


@inlined
def _auction_flags(p: Position, viewer: int) -> int:
    """From ``passed`` to ``sold``."""
    flags, size = from_viewer(p.passed, 1, rules.SEATS, viewer), rules.SEATS
    flags, size = _then(
        flags, size, rules.SEATS, _seat_flag(p.high_bidder, viewer, p.high_bid != NO_OFFER)
    )
    flags, size = _then(flags, size, ids.OFFERS, one_bit(p.high_bid))
    flags, size = _then(flags, size, ids.OFFERS, one_bit(p.counter))
    flags, size = _then(flags, size, 1, p.sold)
    return flags


@inlined
def _then(flags: int, size: int, more: int, mask: int) -> tuple[int, int]:
    """Several parts of 0s and 1s are written at once. This adds one of ``more`` cells."""
    return flags | mask << size, size + more


@inlined
def _seat_flag(seat: int, viewer: int, is_set: bool) -> int:
    return int(is_set) << ((seat - viewer) % rules.SEATS)


@inlined
def _put_cards(row: Row, at: int, p: Position, viewer: int, earlier: int) -> int:
    """``hand``, ``trick`` and ``played``. It changes ``p``, which is a copy."""
    live, p.live = p.live, rules.ALL_CARDS ^ earlier
    dealt = hands_from(p, viewer)
    at = put_bits(row, at, 52, dealt[0] & live)
    at = _put_each(row, at, dealt, p.table)
    after = _put_each(row, at, dealt, ~live)
    while earlier:  # Nobody is known to have played these, so each seat has a share.
        for seat in range(rules.SEATS):
            put(row, at + 52 * seat + lowest_bit(earlier), 1 / rules.SEATS)
        earlier &= earlier - 1
    return after


@inlined
def _put_each(row: Row, at: int, dealt: tuple[int, int, int, int], cards: int) -> int:
    at = put_bits(row, at, 52, dealt[0] & cards)
    at = put_bits(row, at, 52, dealt[1] & cards)
    at = put_bits(row, at, 52, dealt[2] & cards)
    return put_bits(row, at, 52, dealt[3] & cards)


@inlined
def _put_terms(row: Row, at: int, p: Position, tables: Tables, viewer: int) -> None:
    """The parts that a schedule with terms adds. In a festa they are all 0."""
    kind, scales = kind_of(p, tables), tables.scales
    has_terms = kind.contract != ids.FESTA
    for card in range(52):
        at = put(row, at, has_terms * kind.by_card[card] / scales.price)
    for number in range(rules.TRICKS):
        at = put(row, at, has_terms * kind.by_trick[number] / scales.price)
    at = put_bits(row, at, 3, one_bit(kind.hearts))
    at = put(row, at, kind.king_forced)
    for turn in range(viewer, viewer + rules.SEATS):
        points = has_terms * points_of(p, kind, turn % rules.SEATS)
        at = put(row, at, clipped(points / scales.score))
