"""Listing the legal moves. Each move is built once and then shared."""

import functools
from collections.abc import Iterator
from itertools import combinations

from cardrules._core.bits import set_bits
from cardrules._core.refusals import wrong_type
from cardrules._core.state import acting
from cardrules.president import _rules as rules
from cardrules.president._actions import Give, Move, Pass, Play, action_key
from cardrules.president._cards import cards_in
from cardrules.president._config import MOST_PLAYERS
from cardrules.president._state import Phase, State

_PLAY = Phase.PLAY
_ANY_COUNT = 0
_RANK_ENDING_AT = tuple(rules.cards_of_rank(max(length - 1, 0) // 4) for length in range(53))
"""The cards of the highest rank in a mask, by the mask's ``bit_length``."""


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


class _PlaysOfRank(dict[int, tuple[Play, ...]]):
    """From the cards held of one rank to the plays that they make, filled as it is asked."""

    def __init__(self, seat: int, count: int, distinct: bool) -> None:
        self.seat = seat
        self.counts = (1, 2, 3, 4) if count == _ANY_COUNT else (count,)
        self.keep = 1 if distinct else None

    def __missing__(self, cards: int) -> tuple[Play, ...]:
        groups = [group for n in self.counts for group in list(_groups(cards, n))[: self.keep]]
        self[cards] = tuple(shared_play(self.seat, group) for group in groups)
        return self[cards]


_EVERY, _DISTINCT = (
    [[_PlaysOfRank(seat, count, distinct) for count in range(5)] for seat in range(MOST_PLAYERS)]
    for distinct in (False, True)
)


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
    if state.phase is not _PLAY:
        return _gifts(state, seats[0], distinct) if seats else ()
    top, playable, count = state.top, state._live, _ANY_COUNT
    if top is not None:
        allow_equal = state._match.config.allow_equal
        playable &= rules.answers(top._rank, state.revolution, allow_equal, state.bound)
        count = top._count
    every: tuple[Move, ...] = ()
    for actor in seats:
        cards = state._deal.held[actor] & playable
        plays = (_DISTINCT if distinct else _EVERY)[actor][count]
        moves: tuple[Move, ...] = () if top is None else (PASSES[actor],)
        while cards:
            of_rank = cards & _RANK_ENDING_AT[cards.bit_length()]
            moves = plays[of_rank] + moves
            cards ^= of_rank
        every += moves
    return every


def _gifts(state: State, seat: int, distinct: bool) -> tuple[Give, ...]:
    gifts = [shared_give(seat, cards) for cards in _groups(state._deal.held[seat], state.to_give)]
    if not distinct:
        return tuple(gifts)
    firsts: dict[object, Give] = {}
    for gift in gifts:
        firsts.setdefault(action_key(gift), gift)
    return tuple(firsts.values())
