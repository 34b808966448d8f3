"""The loops over a batch, written once. Each compiles, for one game, when it is first called."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from cardrules.fast._games import (
    SEAT_SHIFT,
    Games,
    clipped,
    from_viewer,
    position_at,
    put,
    sheet_at,
)
from cardrules.fast._jit import compiled, inlined
from cardrules.fast._kernels import NO_MOVE, Kernels, Row, Tables
from cardrules.fast._rng import seeded_state


class Step(NamedTuple):
    """What one :meth:`Batch.step` did to each game."""

    rewards: NDArray[np.float32]
    """Shape ``(size, players)``: each seat's score for any deal that has just ended, or else 0."""
    deal_ended: NDArray[np.bool_]
    """Whether a deal ended."""
    match_ended: NDArray[np.bool_]
    """Whether the match ended too. A new one has then begun in its place."""


class BotSeats(NamedTuple):
    """The seats that each bot plays, as masks."""

    heuristic: int
    random: int


class Loops(NamedTuple):
    start: Callable[..., None]
    resume: Callable[..., None]
    step: Callable[..., int]
    mark_legal: Callable[..., None]
    list_legal: Callable[..., int]
    observe: Callable[..., None]
    draw: Callable[..., None]
    advise: Callable[..., None]
    play_bots: Callable[..., None]


@functools.cache
def loops_of(kernels: Kernels) -> Loops:
    deal, match, rollouts = kernels.deal, kernels.match, kernels.rollouts

    @inlined
    def begin(games: Games, game: int) -> None:
        sheet_at(games, game).logged = 0
        match.begin(games, game)
        deal.await_move(position_at(games, game), games.tables)

    @inlined
    def end_deal(games: Games, game: int, done: Step) -> None:
        """A match that ends is left as the engine would show it, until it is started again."""
        p, sheet = position_at(games, game), sheet_at(games, game)
        is_over = games.has_limit and sheet.deal_number + 1 == games.length
        for seat in range(games.totals.shape[1]):
            points = deal.score(p, games.tables, seat)
            done.rewards[game, seat] += points
            games.totals[game, seat] += points
            is_over |= 0 < games.target <= games.totals[game, seat]
        sheet.deals_played += 1
        if not is_over:
            sheet.deal_number += 1
            begin(games, game)
        done.deal_ended[game] = True
        done.match_ended[game] = is_over or sheet.deal_number == games.length

    @inlined
    def make(games: Games, game: int, move: int, done: Step) -> None:
        p, sheet = position_at(games, game), sheet_at(games, game)
        games.logs[uint64(game), uint64(sheet.logged)] = p.seat << SEAT_SHIFT | move
        sheet.logged += 1
        deal.step(p, games.tables, move)
        if deal.is_over(p):
            end_deal(games, game, done)
        else:
            deal.await_move(p, games.tables)

    def start(games: Games, chosen: Row, key: int, is_first: bool) -> None:
        """Begin a match in each of the chosen games."""
        for game in chosen:
            sheet = sheet_at(games, game)
            if is_first:
                sheet.rng = seeded_state(key, game)
            sheet.deal_number = 0
            for seat in range(games.totals.shape[1]):
                games.totals[game, seat] = 0
            begin(games, game)

    def resume(games: Games, chosen: Row, seat: int) -> None:
        """Go on from positions that have been loaded, with a seat that may act, or any for -1."""
        for game in chosen:
            p = position_at(games, game)
            deal.await_move(p, games.tables)
            while 0 <= seat != p.seat:
                deal.await_move(p, games.tables)

    def step(games: Games, ids: Row, idle: Row, done: Step) -> int:
        """Returns the first game whose id is illegal, or else the number of games."""
        for game in range(len(ids)):
            if not (idle[game] or deal.is_legal(position_at(games, game), games.tables, ids[game])):
                return game
        for game in range(len(ids)):
            if not idle[game]:
                make(games, game, ids[game], done)
        return len(ids)

    def mark_legal(positions: Row, tables: Tables, masks: Row) -> None:
        """The masks begin as zeros."""
        for game in range(len(masks)):
            move = deal.next_move(positions[game], tables, NO_MOVE)
            while move != NO_MOVE:
                masks[game, uint64(move)] = True
                move = deal.next_move(positions[game], tables, move)

    def list_legal(positions: Row, tables: Tables, games: Row, ids: Row) -> int:
        """Returns how many moves there are. If the arrays are too short, they are of no use."""
        count = 0
        for game in range(len(positions)):
            first, move = count, deal.next_move(positions[game], tables, NO_MOVE)
            while move != NO_MOVE:
                if count < len(ids):
                    games[count] = game
                    _insert_in_order(ids, first, count, move)
                count += 1
                move = deal.next_move(positions[game], tables, move)
        return count

    def observe(games: Games, viewers: Row, rows: Row) -> None:
        """With no viewers, each row is for the seat to act."""
        for game in range(len(rows)):
            viewer = viewers[game] if len(viewers) else position_at(games, game).seat
            row = rows[game]
            for cell in range(len(row)):
                row[cell] = 0
            match.observe(games, game, viewer, row)
            _put_standing(games, game, viewer, row)

    def draw(positions: Row, tables: Tables, ids: Row) -> None:
        for game in range(len(ids)):
            ids[game] = deal.any_move(positions[game], tables)

    def advise(games: Games, ids: Row) -> None:
        for game in range(len(ids)):
            ids[game] = rollouts.choose(position_at(games, game), games.tables, 0)

    def play_bots(games: Games, chosen: Row, bots: BotSeats, done: Step) -> None:
        """The bots move in each chosen game, until another seat is to act or the match ends."""
        for game in chosen:
            p = position_at(games, game)
            while not done.match_ended[game] and ((bots.heuristic | bots.random) >> p.seat) & 1:
                if (bots.heuristic >> p.seat) & 1:
                    move = rollouts.choose(p, games.tables, 0)
                else:
                    move = deal.any_move(p, games.tables)
                make(games, game, move, done)

    return Loops(
        compiled(start),
        compiled(resume),
        compiled(step),
        compiled(mark_legal),
        compiled(list_legal),
        compiled(observe),
        compiled(draw),
        compiled(advise),
        compiled(play_bots),
    )


@inlined
def _insert_in_order(ids: Row, first: int, end: int, id: int) -> None:
    """Add one more to the rising ``ids[first:end]``."""
    while end > first and ids[end - 1] > id:
        ids[end] = ids[end - 1]
        end -= 1
    ids[end] = id


@inlined
def _put_standing(games: Games, game: int, viewer: int, row: Row) -> None:
    """The parts ``scores`` and ``deals_left``, which every game's observation has."""
    at, players = games.starts[0], games.totals.shape[1]
    deal_number = sheet_at(games, game).deal_number
    for seat in range(players):
        share = games.totals[game, seat] / (games.widest * (deal_number + 1))
        put(row, at.scores + from_viewer(seat, viewer, players), clipped(share))
    if games.has_limit:
        put(row, at.deals_left, 1 / (games.length - deal_number))
