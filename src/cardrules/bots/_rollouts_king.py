"""King's side of a compiled simulation. ``_compiled`` says what a side holds."""

from cardrules import king
from cardrules.bots import _compiled_king as heuristic
from cardrules.bots import _king_play as cards
from cardrules.bots._turns import KingTurn
from cardrules.fast import _king as game
from cardrules.fast._jit import inlined
from cardrules.fast._king import deal
from cardrules.fast._king_position import PLAY, Position
from cardrules.fast._king_tables import Tables
from cardrules.fast._rng import any_bit
from cardrules.king._internals import Worlds as worlds_of

__all__ = ["deal", "game", "heuristic", "worlds_of"]

Open = king.Move
"""The moves that every seat sees."""
SLIPS = 0
"""A search does not vary the rivals' moves, since one random bid would swamp a hand's score."""
ANY_TURN = KingTurn(0, 0, 0, 0, 0, 0, 0, 0, 0, False, 0)


def with_prizes(tables: Tables) -> Tables:
    """A search plays for the hand's own score."""
    return tables


@inlined
def voids_after(p: Position, voids: int, move: int) -> int:
    return cards.voids_after(voids, p.seat, move, p.led)


@inlined
def goes_on(p: Position, seats: int) -> bool:
    """Whether the score of any of ``seats`` is still open."""
    return not game.is_over(p)


@inlined
def any_move(p: Position, tables: Tables) -> int:
    first, moves = game.legal(p)
    return first + any_bit(p, moves)


@inlined
def is_in_play(p: Position) -> bool:
    return p.phase == PLAY


@inlined
def move_before_play(p: Position, tables: Tables) -> int:
    return heuristic.call(p)


@inlined
def turn_of(p: Position, tables: Tables, voids: int, random: int) -> KingTurn:
    hand, prices = game.hand(p, p.seat), game.kind_of(p, tables)
    return KingTurn(
        seat=p.seat,
        legal=p.playable,
        hand=hand,
        unseen=p.live ^ hand,
        trick=p.table,
        led=p.led,
        trumps=p.trumps,
        voids=voids,
        costly=prices.costly,
        wants_tricks=prices.gains > -prices.losses,
        random=random,
    )
