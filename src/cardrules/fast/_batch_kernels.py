"""The loops over a batch, written once. Each compiles, for one game, when it is first called."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from cardrules.fast._cells import put_bits
from cardrules.fast._games import SEAT_SHIFT, Games, Row, note_standing, position_at, sheet_at
from cardrules.fast._jit import compiled, inlined
from cardrules.fast._rng import any_bit, seeded_state


class Step(NamedTuple):
    """What one :meth:`Batch.step` did to each game."""

    rewards: NDArray[np.float32]
    """Shape ``(size, players)``: each seat's score for any deal that has just ended, or else 0."""
    deal_ended: NDArray[np.bool_]
    """Whether a deal ended."""
    match_ended: NDArray[np.bool_]
    """Whether the match ended too. A new one has then begun in its place."""


class Kernels(NamedTuple):
    start: Callable[..., None]
    resume: Callable[..., None]
    step: Callable[..., int]
    mark_legal: Callable[..., None]
    observe: Callable[..., None]
    draw: Callable[..., None]


@functools.cache
def moves(deal: Any, match: Any) -> tuple[Callable[..., None], ...]:
    """What kernels call to begin a deal, and to make a legal move.

    ``deal`` is ``_king`` or ``_president``, and ``match`` is its ``_batch`` module.
    """

    @inlined
    def begin(games: Games, game: int) -> None:
        sheet = sheet_at(games, game)
        sheet.logged = sheet.notes = sheet.earlier = 0
        match.begin(games, game)
        match.await_move(games, game)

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
        note_standing(games, game, match.widest(games))
        done.deal_ended[game] = True
        done.match_ended[game] = is_over or sheet.deal_number == games.length

    @inlined
    def make(games: Games, game: int, move: int, done: Step) -> None:
        p, sheet = position_at(games, game), sheet_at(games, game)
        games.logs[uint64(game), uint64(sheet.logged)] = p.seat << SEAT_SHIFT | move
        sheet.logged += 1
        match.step(games, game, move)
        if deal.is_over(p):
            end_deal(games, game, done)
        else:
            match.await_move(games, game)

    return begin, make


@functools.cache
def kernels(deal: Any, match: Any) -> Kernels:
    begin, make = moves(deal, match)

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
            note_standing(games, game, match.widest(games))

    def resume(games: Games, game: int) -> None:
        """Work out what follows from a position that has been loaded."""
        match.await_move(games, game)
        note_standing(games, game, match.widest(games))

    def step(games: Games, ids: Row, idle: Row, done: Step) -> int:
        """Returns the first game whose id is illegal, or else the number of games."""
        for game in range(len(ids)):
            move = ids[game]
            is_play = uint64(move) < uint64(64) and (games.plays[game] >> move) & 1
            if not (
                is_play or idle[game] or deal.allows(games.positions[game], games.tables, move)
            ):
                return game
        for game in range(len(ids)):
            if not idle[game]:
                make(games, game, ids[game], done)
        return len(ids)

    def mark_legal(positions: Any, plays: Row, masks: Row) -> None:
        """The masks begin as zeros."""
        for game in range(len(masks)):
            if plays[game]:
                put_bits(masks[game], 0, 64, plays[game])
            else:
                match.mark_calls(positions[game], masks[game])

    def observe(games: Games, viewers: Row, rows: Row, roomy: Row) -> None:
        """With no viewers, each row is for the seat to act.

        A row spills into the next, so the last one is written to ``roomy`` instead.
        """
        last = len(rows) - 1
        for game in range(len(rows)):
            viewer = viewers[uint64(game)] if len(viewers) else position_at(games, game).seat
            match.observe(games, game, viewer, rows[uint64(game)] if game < last else roomy)

    def draw(positions: Any, plays: Row, ids: Row) -> None:
        for game in range(len(ids)):
            p = positions[game]
            ids[game] = any_bit(p, plays[game]) if plays[game] else match.any_call(p)

    return Kernels(
        compiled(start),
        compiled(resume),
        compiled(step),
        compiled(mark_legal),
        compiled(observe),
        compiled(draw),
    )
