"""Listing the legal moves. Each move is built once and then shared."""

import functools
from collections.abc import Iterator
from itertools import combinations, islice

from cardrules._core.bits import set_bits
from cardrules._core.byte_tables import ByteTables, byte_tables, look_up
from cardrules._core.refusals import wrong_type
from cardrules._core.state import acting
from cardrules.president._actions import Give, Move, Pass, Play, action_key
from cardrules.president._cards import cards_in
from cardrules.president._config import MOST_PLAYERS
from cardrules.president._state import Phase, State

_PLAY = Phase.PLAY
_ANY_COUNT = 0


@functools.cache
def shared_play(seat: int, cards: int) -> Play:
    return Play(seat, cards_in(cards))


@functools.cache
def shared_give(seat: int, cards: int) -> Give:
    return Give(seat, cards_in(cards))


PASSES = tuple(Pass(seat) for seat in range(MOST_PLAYERS))


def _groups(cards: int, count: int) -> Iterator[int]:
    """Each choice of ``count`` of the cards, weakest first and clubs first."""
    return map(sum, combinations([1 << bit for bit in set_bits(cards)], count))


def _play_tables(seat: int, count: int, distinct: bool) -> ByteTables[Move]:
    def plays_of_rank(cards: int) -> Iterator[Move]:
        for size in (1, 2, 3, 4) if count == _ANY_COUNT else (count,):
            for group in islice(_groups(cards, size), 1 if distinct else None):
                yield shared_play(seat, group)

    return byte_tables(plays_of_rank, last=() if count == _ANY_COUNT else _JUST_PASS[seat])


_EVERY: list[list[ByteTables[Move]]] = [[()] * 5 for _ in range(MOST_PLAYERS)]
_DISTINCT: list[list[ByteTables[Move]]] = [[()] * 5 for _ in range(MOST_PLAYERS)]
"""By seat and count. Each is filled when it is first needed."""
_JUST_PASS = tuple((move,) for move in PASSES)


def legal_actions(
    state: State, seat: int | None = None, *, distinct: bool = False
) -> tuple[Move, ...]:
    """The moves that :func:`apply` accepts from ``seat``, or from any seat.

    They come by seat, then by rank in the normal order, then by count, with the pass last.
    ``distinct`` keeps only the lowest suits of moves that differ in nothing else.
    """
    if type(state) is not State:
        raise wrong_type(state, "a president.State")
    seats = state.to_act if seat is None else acting(state.to_act, seat)
    if len(seats) != 1:
        return _of_each(state, seats, distinct)
    if state.phase is not _PLAY:
        return _gifts(state, seats[0], distinct)
    seat, top = seats[0], state.top
    cards = state._deal.held[seat] & state._live
    if top is None:
        count = _ANY_COUNT
    else:
        count = top._count
        cards &= state._pile.bound_answers if state.bound else state._pile.answers
        if not cards:
            return _JUST_PASS[seat]
    tables = (_DISTINCT if distinct else _EVERY)[seat]
    if not tables[count]:
        tables[count] = _play_tables(seat, count, distinct)
    return look_up(tables[count], cards)


def _of_each(state: State, seats: tuple[int, ...], distinct: bool) -> tuple[Move, ...]:
    """Apart, since a comprehension would slow every call of the function that holds it."""
    return sum([legal_actions(state, seat, distinct=distinct) for seat in seats], ())


def _gifts(state: State, seat: int, distinct: bool) -> tuple[Give, ...]:
    gifts = [shared_give(seat, cards) for cards in _groups(state._deal.held[seat], state.to_give)]
    if not distinct:
        return tuple(gifts)
    firsts: dict[object, Give] = {}
    for gift in gifts:
        firsts.setdefault(action_key(gift), gift)
    return tuple(firsts.values())
