"""King's heuristic on a compiled position, and what a search needs of one."""

from typing import Any

import numpy as np

from cardrules._core.bits import lowest_bit
from cardrules._core.network import Features
from cardrules.bots._turns import KingTurn
from cardrules.fast._jit import called, inline_all, inlined, pasted
from cardrules.fast._kernels import NO_MOVE, Chain, Row
from cardrules.fast._policy import learned
from cardrules.king._actions import Move
from cardrules.king._config import Config
from cardrules.king._parts.action_ids import ACTIONS
from cardrules.king._parts.heuristic import auction, choice
from cardrules.king._parts.heuristic import features as describe
from cardrules.king._parts.heuristic.character import UP, most_alike
from cardrules.king._parts.heuristic.features import Seen, Sight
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
inline_all(choice)
inline_all(describe)
inlined(most_alike)


Open = Move
"""The moves that every seat sees."""
HEAT = 100
CHAIN = Chain(worlds=32, first_swaps=48, swaps=2)
_SURPRISE = 3.0
"""At a call that the heuristic would not have made."""


def worlds_of(view: View) -> Worlds:
    return Worlds(view)


def with_prizes(tables: Tables) -> Tables:
    """A search plays for the hand's own score, so it stops once no card is left that scores."""
    kinds = tables.kinds.copy()
    kinds["needed"] = np.where(kinds["tricks"], kinds["needed"], kinds["cards"])
    return tables._replace(kinds=kinds)


@inlined
def is_settled(p: Position, seats: int) -> bool:
    return is_over(p)


@inlined
def solve(room: Row, tables: Tables, effort: int) -> bool:
    return False


# The heuristic: the network plays the cards, and estimates make the calls


@pasted
def _sight(p: Position, tables: Tables) -> Sight:
    """No function that Numba compiles by itself can return a tuple that holds records."""
    held, kind = hand(p), kind_of(p, tables)
    return Sight(
        seat=p.seat,
        hand=held,
        others=p.live ^ held,
        voids=p.voids,
        table=p.table,
        led=p.led,
        trumps=p.trumps,
        chooser=p.high_bidder if p.sold else p.first_seat,
        prices=kind,
        character=kind.character,
    )


@inlined
def candidates(p: Position, tables: Tables) -> int:
    """The cards that the network chooses among."""
    return describe.candidates(_sight(p, tables), p.playable)


@inlined
def _next_candidate(p: Position, tables: Tables, after: int) -> int:
    later = candidates(p, tables) & -1 << (after + 1)
    return lowest_bit(later) if later else NO_MOVE


@inlined
def describe_turn(p: Position, tables: Tables, features: Features) -> Seen:
    return describe.describe_turn(_sight(p, tables), features)


@inlined
def describe_move(p: Position, tables: Tables, seen: Seen, card: int, features: Features) -> int:
    describe.describe_card(_sight(p, tables), seen, card, features)
    return 0


_by_network, _surprise_at_card = learned(_next_candidate, describe_turn, describe_move)


@pasted
def choose(p: Position, tables: Tables, heat: int) -> int:
    return _choose_call(p, tables) if is_call(p) else _by_network(p, tables, heat)


@pasted
def surprise(p: Position, tables: Tables, move: int) -> float:
    if is_call(p):
        return _SURPRISE * (_choose_call(p, tables) != move)
    return _surprise_at_card(p, tables, move)


@called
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
        wants_tricks=prices.character.style == UP,
        random=random,
    )
