"""President's side of a compiled simulation. ``_compiled`` says what a side holds."""

import numpy as np

from cardrules import president
from cardrules._core.bits import count_bits
from cardrules.bots import _compiled_president as heuristic
from cardrules.bots._president_play import prize
from cardrules.bots._turns import PresidentTurn
from cardrules.fast import _president as game
from cardrules.fast import _president_exchange as exchange
from cardrules.fast._games import Row
from cardrules.fast._jit import inlined
from cardrules.fast._president_position import Position, hand_over, is_open
from cardrules.fast._president_tables import Tables
from cardrules.fast._rng import any_bit
from cardrules.president._internals import quick_worlds as worlds_of

__all__ = ["game", "heuristic", "worlds_of"]

Open = president.Play | president.Pass
"""The moves that every seat sees."""
SLIPS = 10
"""Real rivals do not play just as the heuristic does, so a search varies so many moves in 100."""
ANY_TURN = PresidentTurn(0, 0, 0, 0, (0,) * 8, 0, False, False, 0)


def with_prizes(tables: Tables) -> Tables:
    """The tables, with what a search plays for in place of the points."""
    points = tables.points.tolist()
    prizes = [prize(points, place) for place in range(len(points))]
    return tables._replace(points=np.array(prizes, np.int64))


@inlined
def voids_after(p: Position, voids: int, move: int) -> int:
    """This heuristic remembers nothing of who lacks what."""
    return 0


@inlined
def deal(p: Position, tables: Tables, held: Row) -> None:
    p.dealt = played = p.dealt ^ p.live
    for seat in range(len(held)):
        hand_over(p, held[seat], seat)
        p.dealt |= held[seat]
    p.live = p.dealt ^ played


@inlined
def goes_on(p: Position, seats: int) -> bool:
    """Whether the place of any of ``seats`` is still open. In quick mode it draws who acts."""
    if game.is_over(p) or not p.holding & seats:
        return False
    if p.quick:
        p.seat = any_bit(p, game.actors(p))
    return True


@inlined
def any_move(p: Position, tables: Tables) -> int:
    return exchange.any_gift(p) if p.to_give else any_bit(p, game.plays(p, tables))


@inlined
def is_in_play(p: Position) -> bool:
    return not p.to_give


@inlined
def move_before_play(p: Position, tables: Tables) -> int:
    return heuristic.gift(p, tables)


@inlined
def _size(p: Position, seat: int) -> int:
    return count_bits(game.hand(p, seat))


@inlined
def turn_of(p: Position, tables: Tables, voids: int, random: int) -> PresidentTurn:
    first_four = _size(p, 0), _size(p, 1), _size(p, 2), _size(p, 3)
    return PresidentTurn(
        seat=p.seat,
        legal=game.plays(p, tables),
        hand=game.hand(p, p.seat),
        unseen=heuristic.unseen(p),
        hand_sizes=(*first_four, _size(p, 4), _size(p, 5), _size(p, 6), _size(p, 7)),
        in_trick=p.in_trick,
        opens=not is_open(p),
        revolution=p.pile & 1 == 1,
        random=random,
    )
