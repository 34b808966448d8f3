"""President's heuristic on a compiled position, and what a search needs of one.

The judgement is the one that Python runs. Only the look-ups differ: they read ``tables``.
"""

import numpy as np

from cardrules._core.bits import count_bits, lowest_bit
from cardrules.bots._turns import PresidentTurn
from cardrules.fast._jit import inline_all, inlined
from cardrules.president._actions import Pass, Play
from cardrules.president._pack import JOKER
from cardrules.president._parts.action_ids import PASS
from cardrules.president._parts.heuristic import judgement as judge
from cardrules.president._parts.heuristic.judgement import Outlook, Prospect
from cardrules.president._parts.kernels.deal import Position, id_of_gift, is_open, is_over
from cardrules.president._parts.kernels.tables import (
    BINDS,
    CLOSES,
    FOULS,
    MOST_SEATS,
    SKIP,
    Tables,
    edge_of,
    legal_on,
    pile_after,
)
from cardrules.president._parts.masks import NATURALS, cards_of_rank, ranks_with, sets_in
from cardrules.president._sample import Worlds, quick_worlds
from cardrules.president._state import View

inline_all(judge)


Open = Play | Pass
"""The moves that every seat sees."""
SLIPS = 10
"""Real rivals do not play just as the heuristic does, so a search varies so many moves in 100."""
_OF_STRENGTH = tuple([cards_of_rank(strength) for strength in range(JOKER + 1)])
ANY_TURN = PresidentTurn(0, 0, 0, 0, (0,) * MOST_SEATS, 0, False, False, 0)


def worlds_of(view: View) -> Worlds:
    return quick_worlds(view)


def with_prizes(tables: Tables) -> Tables:
    return tables._replace(points=np.array(judge.prizes(tables.points.tolist()), np.int64))


@inlined
def is_settled(p: Position, seats: int) -> bool:
    return is_over(p) or not p.holding & seats


@inlined
def turn_of(p: Position, tables: Tables, plays: int, random: int) -> PresidentTurn:
    return PresidentTurn(
        seat=p.seat,
        legal=plays,
        hand=p.hands[p.seat],
        unseen=_unseen(p),
        hand_sizes=_hand_sizes(p),
        in_trick=p.in_trick,
        opens=not is_open(p),
        revolution=p.pile & 1 == 1,
        random=random,
    )


@inlined
def _hand_sizes(p: Position) -> tuple[int, ...]:
    """Numba can build a tuple only item by item."""
    hands, size = p.hands, count_bits
    first_four = size(hands[0]), size(hands[1]), size(hands[2]), size(hands[3])
    return (*first_four, size(hands[4]), size(hands[5]), size(hands[6]), size(hands[7]))


@inlined
def _unseen(p: Position) -> int:
    """The cards that the seat to act neither holds nor has seen played."""
    return NATURALS ^ p.hands[p.seat] ^ p.gone


@inlined
def choose_call(p: Position, tables: Tables) -> int:
    prized = 0
    for strength in range(JOKER):  # The cards that close a trick alone.
        if edge_of(tables, 0, 4 * strength) & CLOSES:
            prized |= cards_of_rank(strength)
    return id_of_gift(p, judge.choose_gift(p.hands[p.seat], p.to_give, prized, _OF_STRENGTH))


@inlined
def choose_play(p: Position, tables: Tables, plays: int) -> int:
    if count_bits(plays) == 1:
        return lowest_bit(plays)
    hand, order, top_seat = p.hands[p.seat], p.pile & 1, p.top_seat if is_open(p) else -1
    seen = judge.seen_by(
        p.seat, _hand_sizes(p), p.in_trick, top_seat, bool(p.pass_is_final), bool(p.quick)
    )
    others = sets_in(_unseen(p)) & judge.sets_up_to(seen.most)
    answers = others & judge.sets_up_to(seen.most_to_answer)
    now = _of_hand(tables, order, hand, others)
    best, best_merit, plays = PASS, -1e9, plays & ~(1 << PASS)
    while plays:
        move, plays = lowest_bit(plays), plays & (plays - 1)
        play, strength = _outlook(tables, p.pile, move, answers), move >> 2
        held, after = count_bits(hand & cards_of_rank(strength)), order ^ play.turns
        rest = _of_hand(tables, after, hand, others) if play.turns else now
        rest = _added(rest, _of_group(tables, after, strength, held, others), -1)
        if held > play.size:
            rest = _added(rest, _of_group(tables, after, strength, held - play.size, others), 1)
        merit = judge.merit_of_playing(seen, now, rest, play)
        if merit > best_merit:
            best, best_merit = move, merit
    return PASS if is_open(p) and judge.merit_of_passing(seen, now) > best_merit else best


@inlined
def _outlook(tables: Tables, pile: int, move: int, others: int) -> Outlook:
    edge = edge_of(tables, pile, move)
    threats = 0 if edge & CLOSES else count_bits(others & legal_on(tables, pile_after(edge), 0))
    turns = (pile ^ pile_after(edge)) & 1 == 1
    return Outlook(
        (move & 3) + 1, threats, edge // SKIP, edge & BINDS != 0, turns, edge & FOULS != 0
    )


@inlined
def _of_group(tables: Tables, order: int, strength: int, count: int, others: int) -> Prospect:
    lead = _outlook(tables, order, 4 * strength + count - 1, others)
    return judge.prospect_of(strength, order == 1, lead)


@inlined
def _of_hand(tables: Tables, order: int, hand: int, others: int) -> Prospect:
    total, ranks = Prospect(0, 0, 0, 0), ranks_with(hand, 1)
    while ranks:
        strength, ranks = lowest_bit(ranks) >> 2, ranks & (ranks - 1)
        count = count_bits(hand & cards_of_rank(strength))
        total = _added(total, _of_group(tables, order, strength, count, others), 1)
    return total


@inlined
def _added(total: Prospect, group: Prospect, times: int) -> Prospect:
    return Prospect(
        total.worth + times * group.worth,
        total.losers + times * group.losers,
        total.doubts + times * group.doubts,
        total.endings + times * group.endings,
    )
