"""All the plays that some cards make, whatever the pile. Each is built once and then shared."""

import functools
from collections.abc import Iterator
from itertools import combinations, islice
from typing import Any

from cardrules._core.bits import lowest_bit, set_bits
from cardrules._core.byte_tables import ByteTables, byte_tables, look_up
from cardrules.president._actions import Move, Pass, Play
from cardrules.president._cards import RANKS, weakest_first
from cardrules.president._config import MOST_PLAYERS, Config
from cardrules.president._masks import CLUBS, NATURALS, cards_of_rank, ranks_with
from cardrules.president._shapes import SHORTEST_SEQUENCE, sequence
from cardrules.president._tables import ANY_COUNT

PASSES = tuple(Pass(seat) for seat in range(MOST_PLAYERS))

_kept = functools.lru_cache(maxsize=1 << 14)


@_kept
def shared_play(seat: int, cards: int, stand_ins: int = 0) -> Play:
    return Play(seat, weakest_first(cards), weakest_first(stand_ins))


def groups(cards: int, count: int) -> Iterator[int]:
    """Each choice of ``count`` of the cards, weakest first and clubs first."""
    return map(sum, combinations([1 << bit for bit in set_bits(cards)], count))


@functools.cache
def set_tables(seat: int, count: int, distinct: bool) -> ByteTables[Move]:
    """From cards to their sets without jokers: of any size, or of one size and then the pass."""

    def sets_of_rank(cards: int) -> Iterator[Move]:
        for size in (1, 2, 3, 4) if count == ANY_COUNT else (count,):
            for group in islice(groups(cards, size), 1 if distinct else None):
                yield shared_play(seat, group)

    return byte_tables(sets_of_rank, last=() if count == ANY_COUNT else (PASSES[seat],))


def plays_in(config: Config, seat: int, hand: int) -> tuple[Play, ...]:
    """The sets without jokers, then jokers alone, then sets with wild jokers, then sequences."""
    cards, jokers = hand & NATURALS, hand & ~NATURALS
    plays: tuple[Any, ...] = look_up(set_tables(seat, ANY_COUNT, False), cards)
    wild = jokers if config.wild_jokers else 0
    if jokers:
        plays += _jokers_alone(seat, jokers)
    if wild:
        for club in set_bits(ranks_with(cards, 1)):
            plays += _wild_sets(seat, cards & 15 << club, wild)
    if config.sequences and (wild or cards & cards >> 4 & cards >> 8):
        for suit in range(4):
            if of_the_suit := cards & CLUBS << suit:
                plays += _sequences(seat, of_the_suit, wild)
    return plays


@_kept
def _jokers_alone(seat: int, jokers: int) -> tuple[Play, ...]:
    return tuple(shared_play(seat, group) for count in (1, 2) for group in groups(jokers, count))


@_kept
def _wild_sets(seat: int, cards: int, jokers: int) -> tuple[Play, ...]:
    """P24: ``cards`` are of one rank."""
    rank = cards_of_rank(lowest_bit(cards) // 4)
    return tuple(
        shared_play(seat, group | wild, stand_ins)
        for size in (1, 2, 3, 4)
        for group in groups(cards, size)
        for used in (1, 2)
        for wild in groups(jokers, used)
        for stand_ins in groups(rank ^ group, min(used, 4 - size))
    )


@_kept
def _sequences(seat: int, cards: int, jokers: int) -> tuple[Play, ...]:
    """P24, P25: ``cards`` are of one suit. A joker may also stand for a card that is kept back."""
    plays = []
    for start in range(len(RANKS)):
        for length in range(SHORTEST_SEQUENCE, len(RANKS) - start + 1):
            row = sequence(4 * start + lowest_bit(cards) % 4, length)
            gaps = row & ~cards
            if gaps.bit_count() > jokers.bit_count():
                break
            for used in range(gaps.bit_count(), jokers.bit_count() + 1):
                for kept in groups(row & cards, used - gaps.bit_count()):
                    plays += [
                        shared_play(seat, row & cards ^ kept | wild, gaps | kept)
                        for wild in groups(jokers, used)
                    ]
    return tuple(plays)
