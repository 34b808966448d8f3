"""President in a batch: from round to round, and the arrays of ``encoding._president``.

A sheet's notes have a nibble for each seat: its place in the round before, from 1, or else 0. A
seat's notes are the ``count_by_rank`` of the cards that it gave, received and played.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64

from cardrules import president
from cardrules._core.bits import count_bits
from cardrules.encoding._president import widest_points
from cardrules.encoding._president_ids import PASS, largest_gift
from cardrules.encoding._president_marks import mark_cells
from cardrules.fast import _president_exchange as exchange
from cardrules.fast._bits import nibble
from cardrules.fast._cells import (
    put,
    put_bits,
    put_bytes,
    put_floats,
    put_nibbles,
)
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
from cardrules.fast._president import actors, is_over, place, play, plays
from cardrules.fast._president_exchange import any_gift as any_call
from cardrules.fast._president_position import (
    Position,
    hand,
    hand_over,
    holder,
    is_open,
    ranked,
)
from cardrules.fast._president_tables import piles_of
from cardrules.fast._rng import any_bit
from cardrules.president._internals import (
    cards_in,
    count_by_rank,
    mask_of,
    sets_in,
    strongest_cards,
    weakest_cards,
)

__all__ = ["any_call", "cards_in", "mask_of"]

SEAT_NOTES = 3
_GIVEN, _RECEIVED, _PLAYED = range(SEAT_NOTES)
_PILE = np.dtype([("top", np.int64), ("reversed", np.int32), ("run", np.float32)], align=True)


def most_moves(config: president.Config) -> int:
    """In one round: the gifts, and each card played alone and passed on by every seat."""
    return config.players + 52 * (1 + config.players)


def length(config: president.Config) -> int | None:
    return config.rounds


class Plan(NamedTuple):
    """What observations need of the config and of each pile, by the pile's number."""

    piles: Any
    """The parts ``top``, as a mask, ``revolution`` and ``run``."""
    house_parts: Row
    """``reversed_for_trick`` and ``marks``. Without house rules, the rows are empty."""
    largest_gift: int
    widest_points: int


def plan(config: president.Config) -> Plan:
    piles = piles_of(config)
    rows = [piles.get(number, piles[0]) for number in range(max(piles) + 1)]
    tops = [1 << 4 * p.top.strength + p.top.count - 1 if p.top else 0 for p in rows]
    house_parts = [
        (pile.reversed != pile.revolution, *mark_cells(pile.marks)) if config.house_rules else ()
        for pile in rows
    ]
    return Plan(
        piles=np.array(
            [(top, p.reversed, p.run / 4) for top, p in zip(tops, rows, strict=True)], _PILE
        ),
        house_parts=np.array(house_parts, np.float32),
        largest_gift=largest_gift(config),
        widest_points=widest_points(config),
    )


def carried_over(games: Games, game: int) -> dict[str, Any]:
    """What a snapshot holds of the rounds before this one, besides the scores."""
    ranking, players = int(games.positions["ranking"][game]), games.totals.shape[1]
    seats = [nibble(ranking, place) for place in range(players if ranking else 0)]
    return {"previous_ranking": tuple(seats)}


def load_notes(games: Games, game: int, state: president.State) -> None:
    places = enumerate(state.previous_ranking, 1)
    games.sheets["notes"][game] = sum([place << (4 * seat) for place, seat in places])
    games.sheets["sizes"][game] = int.from_bytes(state.hand_sizes, "little")
    games.seat_notes[game] = 0
    for seat, played in enumerate(state._round.played):
        games.seat_notes[game, seat, _PLAYED] = count_by_rank(played)
    for each in state.exchanges:
        _note(games.seat_notes[game], mask_of(each.cards or ()), each.giver, each.receiver)


@inlined
def widest(games: Games) -> int:
    points: int = games.plan.widest_points
    return points


@inlined
def begin(games: Games, game: int) -> None:
    p: Position = position_at(games, game)
    sheet, notes = sheet_at(games, game), games.seat_notes[game]
    is_first = sheet.deal_number == 0
    p.ranking = p.dealt = 0
    for seat in range(p.players):
        if not is_first:
            p.ranking |= seat << (4 * place(p, seat))
            sheet.notes |= (place(p, seat) + 1) << (4 * seat)
        notes[seat, _GIVEN] = notes[seat, _RECEIVED] = notes[seat, _PLAYED] = 0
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
        _begin_exchange(p, notes)
    sheet.sizes = _hand_sizes(p)


@inlined
def _hand_sizes(p: Position) -> int:
    sizes = 0
    for seat in range(p.players):
        sizes |= count_bits(hand(p, seat)) << (8 * seat)
    return sizes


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
    notes[giver, _GIVEN] = notes[receiver, _RECEIVED] = count_by_rank(cards)


@inlined
def await_move(games: Games, game: int) -> None:
    p: Position = position_at(games, game)
    if p.quick:
        p.seat = any_bit(p, actors(p))
    games.plays[uint64(game)] = 0 if p.to_give else plays(p, games.tables)


@inlined
def step(games: Games, game: int, move: int) -> None:
    p: Position = position_at(games, game)
    sheet = sheet_at(games, game)
    if p.to_give:
        _give(p, games.seat_notes[game], exchange.gift(p, move))
        sheet.sizes = _hand_sizes(p)
        return
    if move != PASS:
        count = (move & 3) + 1
        games.seat_notes[uint64(game), uint64(p.seat), _PLAYED] += count << (move & ~3)
        sheet.sizes -= count << (8 * p.seat)
    play(p, games.tables, move)


@inlined
def voids(sheet: Any) -> int:
    """This game's heuristic remembers nothing of who lacks what."""
    return 0


@inlined
def mark_calls(p: Position, row: Row) -> None:
    """The legal moves before play."""
    start, stop = exchange.gift_ids(p)
    sets = sets_in(hand(p, p.seat))
    for move in range(start, stop):
        row[move] = exchange.can_give(sets, move)


@inlined
def observe(games: Games, game: int, viewer: int, row: Row) -> None:
    p: Position = position_at(games, game)
    sheet, plan, players = sheet_at(games, game), games.plan, games.totals.shape[1]
    notes = games.seat_notes[uint64(game)]
    at = put_bits(row, 0, 52, sets_in(hand(p, viewer)))
    at = put_bits(row, at, 52, sets_in((p.dealt ^ p.live) | sheet.earlier))
    for turn in range(viewer, viewer + players):
        seat = min(uint64(turn), uint64(turn - players))
        at = put_nibbles(row, at, 13, notes[seat, _PLAYED], 4)
    at = put_nibbles(row, at, 13, notes[uint64(viewer), _GIVEN], plan.largest_gift)
    at = put_nibbles(row, at, 13, notes[uint64(viewer), _RECEIVED], plan.largest_gift)
    pile = plan.piles[uint64(p.pile)]
    at = put_bits(row, at, 52, pile.top)
    at = _put_turn(row, at, p, pile, players, plan.largest_gift, viewer)
    sizes = sheet.sizes >> (8 * viewer) | sheet.sizes << 8 << (8 * (players - 1 - viewer))
    at = put_bytes(row, at, players, sizes, 52)
    places = from_viewer(p.places, 4, players, viewer)
    places |= from_viewer(sheet.notes, 4, players, viewer) << (4 * players)
    at = put_nibbles(row, at, 2 * players, places, players)
    at = put_floats(row, at, players, sheet.scores, viewer)
    at = put(row, at, sheet.deals_left)
    for turn in range(viewer, viewer + (players if games.target else 0)):
        at = put(row, at, clipped(games.totals[game, turn % players] / games.target))
    for cell in range(plan.house_parts.shape[1]):
        at = put(row, at, plan.house_parts[p.pile, cell])


@inlined
def _put_turn(
    row: Row, at: int, p: Position, pile: Any, players: int, gifts: int, viewer: int
) -> int:
    """From ``top_seat`` to ``passed``. All but ``run`` are flags, which are written at once."""
    flags = from_viewer(p.holding ^ p.in_trick, 1, players, viewer)
    flags = flags << players | from_viewer(0 if is_over(p) else actors(p), 1, players, viewer)
    flags = flags << gifts | one_bit(p.to_give - 1)
    flags = flags << 3 | p.bound << 2 | pile.reversed << 1
    flags = flags << players | from_viewer(int(is_open(p)) << p.top_seat, 1, players, viewer)
    put_bits(row, at, 32, flags)
    put(row, at + players, pile.run)
    return at + 3 * players + 3 + gifts
