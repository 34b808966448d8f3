"""A compiled position's legal moves: the first ids from a mask, and the rest from the tree."""

from typing import Any

from numpy import uint64

from cardrules._core.bits import count_bits, lowest_bit
from cardrules.fast._jit import called, inline_all, inlined, nth_bit
from cardrules.fast._kernels import NO_MOVE
from cardrules.fast._rng import below
from cardrules.president._parts import masks
from cardrules.president._parts.action_ids import PASS
from cardrules.president._parts.kernels.move_tree import holdings_of, next_held
from cardrules.president._parts.kernels.position import Position
from cardrules.president._parts.kernels.tables import MEETS_A_BIND, Tables
from cardrules.president._parts.masks import NATURALS, cards_of_rank

inline_all(masks)


@inlined
def find_moves(p: Position, tables: Tables) -> None:
    """For ``p.seat``, which may have to answer if it can (P34)."""
    holdings = holdings_of(p.hands[uint64(p.seat)], p.by_suit)
    pile = tables.outcomes[uint64(p.pile)]
    if p.to_give:
        p.first_moves, p.further = 0, holdings
        return
    p.first_moves = (holdings & NATURALS | 1 << PASS) & pile.plays[uint64(p.bound)]
    p.further = holdings & pile.further
    must_answer = p.must_play and p.top_seat != p.seat
    if must_answer and (p.first_moves & NATURALS or _next_further(p, tables, NO_MOVE) != NO_MOVE):
        p.first_moves &= NATURALS


@inlined
def next_move(p: Position, tables: Tables, after: int) -> int:
    first = p.first_moves & -1 << min(after + 1, 63)
    return lowest_bit(first) if first else _next_further(p, tables, after)


@inlined
def is_legal(p: Position, tables: Tables, move: int) -> bool:
    if move <= PASS:
        return move >= 0 and (p.first_moves >> move) & 1 == 1
    if move >= len(tables.nodes):
        return False
    node = tables.nodes[move]
    is_held = node.place >= 0 and not node.needs & ~p.further
    return is_held and node.root == p.to_give and _is_allowed(p, tables, move)


@inlined
def any_move(p: Position, tables: Tables) -> int:
    return nth_move(p, tables, below(p, count_moves(p, tables)))


@inlined
def count_moves(p: Position, tables: Tables) -> int:
    count, move = count_bits(p.first_moves), _next_further(p, tables, NO_MOVE)
    while move != NO_MOVE:
        count, move = count + 1, _next_further(p, tables, move)
    return count


@inlined
def nth_move(p: Position, tables: Tables, n: int) -> int:
    first, move = p.first_moves, NO_MOVE
    if n < count_bits(first):
        return nth_bit(first, n)
    for _ in range(count_bits(first), n + 1):
        move = _next_further(p, tables, move)
    return move


@inlined
def _next_further(p: Position, tables: Tables, after: int) -> int:
    """As :func:`next_move`, among the ids after the pass."""
    return _next_in_tree(p, tables, after) if p.further else NO_MOVE


@called
def _next_in_tree(p: Position, tables: Tables, after: int) -> int:
    move = len(tables.nodes) - 1 - p.to_give if after <= PASS else after
    while True:
        move = next_held(tables.nodes, tables.branches, move, p.further)
        if move == NO_MOVE or _is_allowed(p, tables, move):
            return move


@inlined
def _is_allowed(p: Position, tables: Tables, move: int) -> bool:
    """Any gift is, and a play if the rules say so."""
    return p.to_give > 0 or _edge(p, tables, move) > MEETS_A_BIND * p.bound


@inlined
def _edge(p: Position, tables: Tables, play: int) -> int:
    edge: int = tables.edges[uint64(p.pile), uint64(tables.nodes[uint64(play)].shape)]
    return edge


@inlined
def outcome_of(p: Position, tables: Tables, play: int) -> Any:
    return tables.outcomes[uint64(_edge(p, tables, play) & (MEETS_A_BIND - 1))]


@inlined
def cards_of(p: Position, tables: Tables, move: int) -> int:
    """The cards that a legal id stands for. Of those that are alike, it takes the lowest."""
    needs: int = tables.nodes[uint64(move)].needs
    hand, alike = p.hands[uint64(p.seat)], needs & ~p.by_suit
    rest = hand ^ needs & p.by_suit
    while alike:
        of_rank = rest & cards_of_rank(lowest_bit(alike) >> 2)
        rest, alike = rest ^ of_rank & -of_rank, alike & (alike - 1)
    return hand ^ rest
