"""King's heuristic on a compiled position, and what a search needs of one."""

from typing import Any

from cardrules.bots._turns import KingTurn
from cardrules.fast._jit import inline_all, inlined
from cardrules.fast._kernels import Row
from cardrules.king._actions import Move
from cardrules.king._config import Config
from cardrules.king._parts.action_ids import ACTIONS
from cardrules.king._parts.heuristic import auction, card_play, choice
from cardrules.king._parts.heuristic.card_play import Seen
from cardrules.king._parts.kernels.deal import (
    AUCTION,
    CHOOSE,
    DECLARE,
    OFFER,
    PLAY,
    Position,
    hand,
    is_over,
    kind_of,
    last_offer,
    least_bid,
)
from cardrules.king._parts.kernels.tables import Tables
from cardrules.king._sample import Worlds
from cardrules.king._state import View

inline_all(auction)
inline_all(card_play)
inline_all(choice)


Open = Move
"""The moves that every seat sees."""
HEAT = 0
_SURPRISE = 3.0
"""At a move that the heuristic would not have made."""


def worlds_of(view: View) -> Worlds:
    return Worlds(view)


def with_prizes(tables: Tables) -> Tables:
    """A search plays for the hand's own score."""
    return tables


@inlined
def is_settled(p: Position, seats: int) -> bool:
    return is_over(p)


@inlined
def solve(room: Row, tables: Tables, effort: int) -> bool:
    return False


@inlined
def surprise(p: Position, tables: Tables, move: int) -> float:
    return _SURPRISE * (choose(p, tables, 0) != move)


@inlined
def choose(p: Position, tables: Tables, heat: int) -> int:
    if is_call(p):
        return _choose_call(p, tables)
    held, prices = hand(p), kind_of(p, tables)
    seen = Seen(p.seat, held, p.live ^ held, p.voids, p.table, p.led, prices, p.trumps)
    return card_play.choose_card(seen, p.playable)


@inlined
def _choose_call(p: Position, tables: Tables) -> int:
    held, allow_down = hand(p), bool(p.allow_down)
    if p.phase == CHOOSE:
        menu = choice.Menu(p.choices, p.shares[2 * p.seat], p.shares[2 * p.seat + 1])
        return ACTIONS + choice.best(tables.options, menu, held, allow_down)
    if p.phase == AUCTION:
        return auction.bid(held, least_bid(p), p.max_bid, allow_down)
    if p.phase == DECLARE:
        return auction.declaration(held, bool(p.sold), bool(p.down), allow_down)
    if p.phase == OFFER:
        return auction.answer_to_bid(held, last_offer(p), p.max_bid, allow_down)
    return auction.answer_to_counter(held, last_offer(p), allow_down)


def sees_all(record: Any) -> bool:
    """Three rivals hold cards until the last trick, which leaves no choice."""
    return False


def any_turn(config: Config) -> KingTurn:
    return KingTurn(0, 0, 0, 0, 0, 0, 0, 0, 0, False, 0)


@inlined
def is_call(p: Position) -> bool:
    return p.phase != PLAY


@inlined
def turn_of(p: Position, tables: Tables, random: int) -> KingTurn:
    held, prices = hand(p), kind_of(p, tables)
    return KingTurn(
        seat=p.seat,
        legal=p.playable,
        hand=held,
        unseen=p.live ^ held,
        trick=p.table,
        led=p.led,
        trumps=p.trumps,
        voids=p.voids,
        costly=prices.costly,
        wants_tricks=prices.gains > -prices.losses,
        random=random,
    )
