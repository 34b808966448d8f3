"""President in a batch: from round to round, and the arrays of ``encoding._president``.

A seat's notes are the cards that it gave and received in the exchange.
"""

from typing import NamedTuple

import numpy as np

from cardrules import president
from cardrules._core.bits import count_bits
from cardrules.encoding._president import widest_points
from cardrules.encoding._president_ids import largest_gift
from cardrules.encoding._president_marks import mark_cells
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
from cardrules.fast._president import actors, is_over, place, play, plays
from cardrules.fast._president_position import (
    Position,
    hand,
    hand_over,
    holder,
    is_open,
    owned,
    ranked,
)
from cardrules.fast._president_tables import Tables, piles_of
from cardrules.president._cards import mask_of
from cardrules.president._masks import cards_of_rank, sets_in, strongest_cards, weakest_cards

__all__ = ["mask_of"]

_GIVEN, _RECEIVED = 0, 1


def length(config: president.Config) -> int | None:
    return config.rounds


class Plan(NamedTuple):
    """What observations need of the config and of each pile, by the pile's number."""

    tops: Row
    """The id of the top play, or -1."""
    orders: Row
    """The parts ``run`` and ``revolution``."""
    house_parts: Row
    """``reversed_for_trick`` and ``marks``. Without house rules, the rows are empty."""
    largest_gift: int
    widest_points: int


def plan(config: president.Config) -> Plan:
    piles = piles_of(config)
    rows = [piles.get(number, piles[0]) for number in range(max(piles) + 1)]
    house_parts = [
        (pile.reversed != pile.revolution, *mark_cells(pile.marks)) if config.house_rules else ()
        for pile in rows
    ]
    return Plan(
        tops=np.array([4 * p.top.strength + p.top.count - 1 if p.top else -1 for p in rows]),
        orders=np.array([(pile.run / 4, pile.reversed) for pile in rows], np.float32),
        house_parts=np.array(house_parts, np.float32),
        largest_gift=largest_gift(config),
        widest_points=widest_points(config),
    )


@inlined
def begin(games: Games, game: int) -> None:
    p: Position = games.positions[game]
    is_first = deal_number(games, game) == 0
    p.ranking = p.dealt = 0
    for seat in range(p.players):
        if not is_first:
            p.ranking |= seat << (4 * place(p, seat))
        cards = deal_hand(games, game, seat, p.dealt)
        hand_over(p, cards, seat)
        p.dealt |= cards
    p.live = p.dealt
    p.holding = p.in_trick = (1 << p.players) - 1
    p.pile = p.places = p.penalised = p.to_give = 0
    p.bound = False
    if is_first:
        p.seat = holder(p, p.opening_card)
    else:
        _begin_exchange(p, games.notes[game])
    _draw_seat(p)


@inlined
def _begin_exchange(p: Position, notes: Row) -> None:
    """P27: moves every card that no seat has a say in."""
    for pair in range(p.players // 2):
        high, low = ranked(p, pair), exchange.partner(p, pair)
        cards = strongest_cards(hand(p, low), nibble(p.gifts, pair))
        hand_over(p, cards, high)
        _note(notes, cards, low, high)
    exchange.await_pair(p, 0)
    while p.to_give and p.return_weakest:
        _give(p, notes, weakest_cards(hand(p, p.seat), p.to_give))


@inlined
def _give(p: Position, notes: Row, cards: int) -> None:
    _note(notes, cards, p.seat, exchange.partner(p, p.pair))
    exchange.give(p, cards)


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
        _give(p, notes, exchange.gift(p, move))
    else:
        play(p, tables, move)
    _draw_seat(p)


@inlined
def mark_legal(p: Position, tables: Tables, row: Row) -> None:
    if p.to_give:
        start, stop = exchange.gift_ids(p)
        sets = sets_in(hand(p, p.seat))
        for move in range(start, stop):
            row[move] = exchange.can_give(sets, move)
    else:
        put_bits(row, 0, 0, plays(p, tables))


@inlined
def any_move(p: Position, tables: Tables) -> int:
    return exchange.any_gift(p) if p.to_give else any_bit(p, plays(p, tables))


@inlined
def _put_ranks(row: Row, at: int, cards: int, each: float) -> int:
    for rank in range(13):
        row[at + rank] = each * count_bits(cards & cards_of_rank(rank))
    return at + 13


@inlined
def observe(games: Games, game: int, viewer: int, row: Row) -> None:
    p: Position = games.positions[game]
    players, played, plan = p.players, p.dealt ^ p.live, games.plan
    at = put_bits(row, 0, 52, sets_in(hand(p, viewer)))
    at = put_bits(row, at, 52, sets_in(played))
    for turn in range(viewer, viewer + players):
        at = _put_ranks(row, at, owned(p, turn % players, played), 1 / 4)
    for note in (_GIVEN, _RECEIVED):
        at = _put_ranks(row, at, games.notes[game, viewer, note], 1 / plan.largest_gift)
    at = put_one(row, at, 52, plan.tops[p.pile])
    at = put_seats(row, at, players, viewer, 1 << p.top_seat if is_open(p) else 0)
    at = put(row, at, plan.orders[p.pile, 0])
    at = put(row, at, plan.orders[p.pile, 1])
    at = put(row, at, p.bound)
    at = put_one(row, at, plan.largest_gift, p.to_give - 1)
    at = put_seats(row, at, players, viewer, actors(p))
    at = put_seats(row, at, players, viewer, p.holding ^ p.in_trick)
    for turn in range(viewer, viewer + players):
        at = put(row, at, count_bits(hand(p, turn % players)) / 52)
    for turn in range(viewer, viewer + players):
        at = put(row, at, nibble(p.places, turn % players) / players)
    for before in range(players if deal_number(games, game) else 0):
        row[at + (ranked(p, before) - viewer) % players] = (before + 1) / players
    at = put_match(row, at + players, games, game, viewer, plan.widest_points)
    for turn in range(viewer, viewer + (players if games.target else 0)):
        at = put(row, at, max(games.totals[game, turn % players] / games.target, -1))
    for cell in range(plan.house_parts.shape[1]):
        row[at + cell] = plan.house_parts[p.pile, cell]
