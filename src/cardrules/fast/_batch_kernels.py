"""The loops over a batch, written once. Each compiles, for one game, when it is first called."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from cardrules.fast._games import Games, Row, deal_number
from cardrules.fast._jit import compiled, inlined
from cardrules.fast._tables import Tables


class Kernels(NamedTuple):
    start: Callable[..., None]
    step: Callable[..., int]
    mark_legal: Callable[..., None]
    observe: Callable[..., None]
    draw: Callable[..., None]


@functools.cache
def kernels(deal: Any, match: Any) -> Kernels:
    """``deal`` is ``_king`` or ``_president``, and ``match`` is its ``_batch`` module."""

    def start(games: Games) -> None:
        for game in range(len(games.positions)):
            match.begin(games, game)

    def step(games: Games, ids: Row, rewards: Row, deal_ended: Row, match_ended: Row) -> int:
        """Returns the first game whose id is illegal, or else the number of games."""
        for game in range(len(ids)):
            if not deal.allows(games.positions[game], games.tables, ids[game]):
                return game
        for game in range(len(ids)):
            p = games.positions[game]
            match.step(p, games.tables, games.notes[game], ids[game])
            if deal.is_over(p):
                for seat in range(rewards.shape[1]):
                    rewards[game, seat] = points = deal.score(p, games.tables, seat)
                    games.totals[game, seat] += points
                deal_ended[game], match_ended[game] = True, _count_deal(games, game)
                match.begin(games, game)
        return len(ids)

    def mark_legal(positions: Any, tables: Tables, masks: Row) -> None:
        for game in range(len(masks)):
            match.mark_legal(positions[game], tables, masks[game])

    def observe(games: Games, viewers: Row, rows: Row) -> None:
        for game in range(len(rows)):
            match.observe(games, game, viewers[game], rows[game])

    def draw(positions: Any, tables: Tables, ids: Row) -> None:
        for game in range(len(ids)):
            ids[game] = match.any_move(positions[game], tables)

    return Kernels(
        compiled(start), compiled(step), compiled(mark_legal), compiled(observe), compiled(draw)
    )


@inlined
def _count_deal(games: Games, game: int) -> bool:
    """Returns whether the deal that has ended was its match's last."""
    games.deals_played[game] += 1
    games.deal_numbers[game] += 1
    is_last = deal_number(games, game) == games.length
    for seat in range(games.totals.shape[1]):
        is_last |= 0 < games.target <= games.totals[game, seat]
    if not is_last:
        return False
    games.deal_numbers[game] = 0
    for seat in range(games.totals.shape[1]):
        games.totals[game, seat] = 0
    return True
