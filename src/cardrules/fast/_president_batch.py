"""President in a batch: from round to round, and the arrays of ``encoding._president``.

A seat's notes are the cards that it gave and received in the exchange.
"""

import numpy as np

from cardrules import president
from cardrules._core.bits import count_bits
from cardrules.fast import _president_exchange as exchange
from cardrules.fast._bits import nibble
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
from cardrules.fast._luck import any_bit
from cardrules.fast._president import actors, is_over, openings, place, plays
from cardrules.fast._president import step as step_round
from cardrules.fast._president_position import NO_RANK, Position, hand, hand_over, owned, ranked
from cardrules.fast._tables import Tables
from cardrules.president import _rules as rules
from cardrules.president._cards import mask_of

__all__ = ["mask_of"]

_GIVEN, _RECEIVED = 0, 1


def length(config: president.Config) -> int | None:
    return config.rounds


def plan(config: president.Config) -> Row:
    """Empty: every round is played alike."""
    return np.zeros((0, 0), np.int64)


@inlined
def begin(games: Games, game: int) -> None:
    p: Position = games.positions[game]
    is_first = deal_number(games, game) == 0
    p.ranking = p.dealt = p.seat = 0
    for seat in range(p.players):
        if not is_first:
            p.ranking |= seat << (4 * place(p, seat))
        cards = deal_hand(games, game, seat, p.dealt)
        hand_over(p, cards, seat)
        p.dealt |= cards
        if rules.opens_first_round(cards, p.quick):
            p.seat = seat
    p.live, p.holding, p.top_rank = p.dealt, (1 << p.players) - 1, NO_RANK
    p.top_count = p.run = p.passed = p.places = p.penalised = p.to_give = 0
    p.revolution = p.bound = False
    if not is_first:
        for pair in range(rules.exchanges(p.players)):
            high, low = ranked(p, pair), exchange.partner(p, pair)
            cards = rules.strongest_cards(hand(p, low), rules.exchange_size(pair))
            hand_over(p, cards, high)
            _note(games.notes[game], cards, low, high)
        exchange.await_pair(p, 0)
    _draw_seat(p)


@inlined
def _note(notes: Row, cards: int, giver: int, receiver: int) -> None:
    notes[giver, _GIVEN] = notes[receiver, _RECEIVED] = cards


@inlined
def _draw_seat(p: Position) -> None:
    if p.quick and not is_over(p):
        p.seat = any_bit(p, actors(p))


@inlined
def step(p: Position, tables: Tables, notes: Row, move: int) -> None:
    if p.to_give:
        _note(notes, exchange.gift(p, move), p.seat, exchange.partner(p, p.pair))
    step_round(p, move)
    _draw_seat(p)


@inlined
def mark_legal(p: Position, tables: Tables, row: Row) -> None:
    if p.to_give:
        start, stop = exchange.gift_ids(p)
        for move in range(start, stop):
            row[move] = exchange.gift(p, move) != 0
    else:
        put_bits(row, 0, 0, plays(p))


@inlined
def any_move(p: Position, tables: Tables) -> int:
    return exchange.any_gift(p) if p.to_give else any_bit(p, plays(p))


@inlined
def _put_ranks(row: Row, at: int, cards: int, each: float) -> int:
    for rank in range(13):
        row[at + rank] = each * count_bits(cards & rules.cards_of_rank(rank))
    return at + 13


@inlined
def observe(games: Games, game: int, viewer: int, row: Row) -> None:
    p: Position = games.positions[game]
    players, played = p.players, p.dealt ^ p.live
    at = put_bits(row, 0, 52, openings(hand(p, viewer)))
    at = put_bits(row, at, 52, openings(played))
    for turn in range(viewer, viewer + players):
        at = _put_ranks(row, at, owned(p, turn % players, played), 1 / 4)
    for note in (_GIVEN, _RECEIVED):
        at = _put_ranks(row, at, games.notes[game, viewer, note], 1 / 2)
    at = put_one(row, at, 52, 4 * p.top_rank + p.top_count - 1)
    at = put_seats(row, at, players, viewer, 1 << p.top_seat if p.top_count else 0)
    at = put(row, at, p.run / 4)
    at = put(row, at, p.revolution)
    at = put(row, at, p.bound)
    at = put_one(row, at, 2, p.to_give - 1)
    at = put_seats(row, at, players, viewer, actors(p))
    at = put_seats(row, at, players, viewer, p.passed)
    for turn in range(viewer, viewer + players):
        at = put(row, at, count_bits(hand(p, turn % players)) / 52)
    for turn in range(viewer, viewer + players):
        at = put(row, at, nibble(p.places, turn % players) / players)
    for before in range(players if deal_number(games, game) else 0):
        row[at + (ranked(p, before) - viewer) % players] = (before + 1) / players
    put_match(row, at + players, games, game, viewer, rules.points(players, 0))
