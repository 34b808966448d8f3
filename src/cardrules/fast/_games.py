"""A batch's arrays, its dealing, and how a kernel fills a row of a mask or of an observation."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardrules._core.bits import lowest_bit
from cardrules.fast._jit import inlined
from cardrules.fast._luck import any_bit, luck_of
from cardrules.fast._tables import Tables

Row = NDArray[Any]


class Games(NamedTuple):
    key: int
    length: int
    """The deals in a match."""
    has_limit: bool
    """False if ``length`` is only where the batch stops a match."""
    target: int
    """The total that ends a match early, or 0."""
    tables: Tables
    plan: Any
    """What else a game's batch needs of the config: an array, or a named tuple like the tables."""
    fixed: NDArray[np.int64]
    """For each fixed deal, each seat's cards."""
    positions: Any
    deals_played: NDArray[np.int64]
    """For each game, over all its matches."""
    deal_numbers: NDArray[np.int64]
    """For each game, within its current match."""
    totals: NDArray[np.int64]
    notes: NDArray[np.int64]
    """For each game and seat, two masks that observations need and the rules do not."""


@inlined
def deal_number(games: Games, game: int) -> int:
    number: int = games.deal_numbers[game]
    return number


@inlined
def deal_hand(games: Games, game: int, seat: int, gone: int) -> int:
    """A seat's cards for the deal that begins, from those not ``gone``. Clears its notes."""
    games.notes[game, seat, 0] = games.notes[game, seat, 1] = 0
    p, deal, players = games.positions[game], deal_number(games, game), games.totals.shape[1]
    if seat == 0:
        p.luck = luck_of(luck_of(games.key, game), games.deals_played[game])
    if deal < len(games.fixed):
        return int(games.fixed[deal, seat])
    cards = 0
    for _ in range((seat - deal) % players, 52, players):
        cards |= 1 << any_bit(p, ((1 << 52) - 1) ^ gone ^ cards)
    return cards


# Rows begin as zeros. Each writer takes the place where its part starts, and returns the next.


@inlined
def put(row: Row, at: int, value: float) -> int:
    row[at] = value
    return at + 1


@inlined
def put_one(row: Row, at: int, size: int, index: int) -> int:
    """A 1 at ``index``, unless that is negative."""
    if index >= 0:
        row[at + index] = 1
    return at + size


@inlined
def put_bits(row: Row, at: int, size: int, mask: int) -> int:
    while mask:
        row[at + lowest_bit(mask)] = 1
        mask &= mask - 1
    return at + size


@inlined
def put_seats(row: Row, at: int, players: int, viewer: int, seats: int) -> int:
    """A set of seats, clockwise from the viewer."""
    turned = (seats | (seats << players)) >> viewer
    return put_bits(row, at, players, turned & ((1 << players) - 1))


@inlined
def put_match(row: Row, at: int, games: Games, game: int, viewer: int, widest: int) -> int:
    """``scores`` and ``deals_left``, which both games' observations have."""
    players, deal = games.totals.shape[1], deal_number(games, game)
    for step in range(players):
        at = put(row, at, games.totals[game, (viewer + step) % players] / (widest * (deal + 1)))
    return put(row, at, games.has_limit / (games.length - deal))
