"""Listing the legal moves."""

import functools
from collections.abc import Iterable
from typing import TypeVar

from cardrules._core.byte_tables import ByteTables, look_up
from cardrules._core.refusals import wrong_type
from cardrules._core.state import acting
from cardrules.president._actions import Give, Move, Play, sameness
from cardrules.president._cards import weakest_first
from cardrules.president._config import Config
from cardrules.president._masks import NATURALS
from cardrules.president._plays import PASSES, groups, plays_in, set_tables
from cardrules.president._state import State
from cardrules.president._tables import UNEVEN, Node

M = TypeVar("M", Play, Give)

_JUST_PASS = tuple((move,) for move in PASSES)
_ALL_SETS: list[list[ByteTables[Move]]] = [[()] * 5 for _ in PASSES]
_DISTINCT_SETS: list[list[ByteTables[Move]]] = [[()] * 5 for _ in PASSES]
"""What ``set_tables`` has given, by seat and count. A list is quicker to ask than its cache."""


@functools.lru_cache(maxsize=1 << 14)
def shared_give(seat: int, cards: int) -> Give:
    return Give(seat, weakest_first(cards))


def legal_actions(
    state: State, seat: int | None = None, *, distinct: bool = False
) -> tuple[Move, ...]:
    """The moves that :func:`apply` accepts from ``seat``, or from any seat.

    They come by seat. A seat's sets come by rank in the normal order and then by count. Any plays
    with jokers and any sequences follow, and the pass is last. ``distinct`` keeps only the first
    of the moves that have one :func:`action_key` under the match's config.
    """
    if type(state) is not State:
        raise wrong_type(state, "a president.State")
    seats = state.to_act if seat is None else acting(state.to_act, seat)
    if len(seats) != 1:
        return _of_each(state, seats, distinct)
    seat, deal, node = seats[0], state._deal, state._node
    hand = deal.held[seat] & state._live
    if deal.to_give:
        return _gifts(state.config, seat, hand, deal.to_give, distinct)
    count = node.count
    if count < 0 and (count == UNEVEN or (count := node.survey()) == UNEVEN):
        return _one_by_one(node, seat, hand, distinct)
    hand &= node.answers
    if not hand:
        return _JUST_PASS[seat]
    tables = _DISTINCT_SETS[seat] if distinct else _ALL_SETS[seat]
    if not tables[count]:
        tables[count] = set_tables(seat, count, distinct)
    return look_up(tables[count], hand)


def _of_each(state: State, seats: tuple[int, ...], distinct: bool) -> tuple[Move, ...]:
    """Apart, since a comprehension would slow every call of the function that holds it."""
    return sum([legal_actions(state, seat, distinct=distinct) for seat in seats], ())


def _one_by_one(node: Node, seat: int, hand: int, distinct: bool) -> tuple[Move, ...]:
    table, edges = node.table, node.edges
    plays = [play for play in plays_in(table.config, seat, hand) if edges[play._shape]]
    if distinct and len(plays) > 1 and (hand > NATURALS or not table.suits_matter):
        plays = _firsts(table.config, plays)
    return (*plays, PASSES[seat]) if node.pile.top else tuple(plays)


def _gifts(config: Config, seat: int, hand: int, count: int, distinct: bool) -> tuple[Give, ...]:
    gifts = [shared_give(seat, cards) for cards in groups(hand, count)]
    return tuple(_firsts(config, gifts) if distinct else gifts)


def _firsts(config: Config, moves: Iterable[M]) -> list[M]:
    firsts: dict[object, M] = {}
    key_of = sameness(config)
    for move in moves:
        firsts.setdefault(key_of(move), move)
    return list(firsts.values())
