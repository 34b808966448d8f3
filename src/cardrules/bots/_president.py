"""The bots' side of President: the heuristic from a view to a move, and a search's rollouts."""

import functools
import random
from collections.abc import Sequence
from typing import TypeAlias

from cardrules import president
from cardrules._core.autoplay import acting_seat
from cardrules._core.bits import lowest_bit
from cardrules.bots import _president_play as judge
from cardrules.bots._president_groups import groups_in, lead_of, outlook_of, prized_in
from cardrules.bots._president_play import Prospect, Seen
from cardrules.president import Move
from cardrules.president._internals import (
    Node,
    mask_of,
    node_of,
    points_by_place,
    shared_give,
    unplayed,
)
from cardrules.president._internals import quick_sampler as quick_sampler

Public: TypeAlias = president.View | president.State
"""Of either, the heuristic reads only what every seat sees."""

_SHORTEST_LIST, _SIMULATIONS_A_MOVE = 3, 100
_prospect_of = functools.lru_cache(maxsize=1 << 13)(judge.prospect_of)


def choose(view: president.View) -> Move:
    legal = view.legal_actions
    return legal[0] if len(legal) == 1 else _best(view, legal, *_known(view))


def shortlist(view: president.View, moves: Sequence[Move], simulations: float) -> list[Move]:
    """The most promising moves, as many as a search in Python can tell apart on its budget."""
    merits = dict(zip(moves, _merits(view, moves, *_known(view)), strict=True))
    ranked = sorted(moves, key=merits.__getitem__, reverse=True)
    return ranked[: _SHORTEST_LIST + int(simulations // _SIMULATIONS_A_MOVE)]


def _known(view: president.View) -> tuple[Node, int, int]:
    """The pile, the seat's hand, and the cards that it neither holds nor has seen played."""
    hand = mask_of(view.hand)
    return node_of(view), hand, unplayed(view) ^ hand


def _best(public: Public, legal: Sequence[Move], node: Node, hand: int, others: int) -> Move:
    if type(gift := legal[0]) is president.Give:
        cards = judge.choose_gift(hand, len(gift.cards), prized_in(node, hand))
        return shared_give(gift.seat, cards)
    merits = _merits(public, legal, node, hand, others)
    return legal[merits.index(max(merits))]


def _merits(
    public: Public, moves: Sequence[Move], node: Node, hand: int, others: int
) -> list[float]:
    mover, table, top = moves[0].seat, node.table, public.top
    sizes = [size for seat, size in enumerate(public.hand_sizes) if size and seat != mover]
    in_trick, most = len(sizes) - len(public.passed), max(sizes)
    most_to_answer = most
    if table.config.pass_is_final and (passed := public.passed):
        out = (mover, *passed)
        most_to_answer = max([n * (seat not in out) for seat, n in enumerate(public.hand_sizes)])
    seen = Seen(
        fewest=min(sizes),
        rivals=in_trick if table.config.pass_is_final else len(sizes),
        opens=top is None,
        has_won=top is not None and top.seat == mover and not in_trick,
        quick=table.is_quick,
    )
    leads = [_Leads(opening, others, most) for opening in table.openings]
    now = leads[node.pile.revolution].of_hand(hand)
    merits: list[float] = []
    last = None
    for move in moves:
        if isinstance(move, president.Pass):
            merits.append(judge.merit_of_passing(seen, now))
        elif (edge := node.edges[move._shape]) is None:  # It is a gift.
            merits.append(leads[False].of_hand(hand ^ move._mask).worth)
        elif edge is last and not table.suits_matter:
            merits.append(merits[-1])
        else:
            play, last = outlook_of(edge, len(move.cards), others, most_to_answer), edge
            if move._mask == hand:
                merits.append(judge.merit_of_going_out(play))
            else:
                rest = leads[edge.node.pile.revolution].of_hand(hand ^ move._mask)
                merits.append(judge.merit_of_playing(seen, now, rest, play))
    return merits


class _Leads(dict[int, Prospect]):
    """The prospect of each group under one order, worked out when it is first asked for."""

    __slots__ = ("_most", "_opening", "_others")

    def __init__(self, opening: Node, others: int, most: int) -> None:
        self._opening, self._others, self._most = opening, others, most

    def __missing__(self, group: int) -> Prospect:
        opening = self._opening
        lead = outlook_of(lead_of(opening, group), group.bit_count(), self._others, self._most)
        found = self[group] = _prospect_of(lowest_bit(group) // 4, opening.pile.revolution, lead)
        return found

    def of_hand(self, hand: int) -> Prospect:
        groups = groups_in(hand, self._opening.pile.config.sequences)
        return Prospect._make(map(sum, zip(*map(self.__getitem__, groups), strict=True)))


def worth(world: president.State, end: president.State, seat: int) -> int:
    """Of the round of ``world``, to a seat whose place ``end`` has settled."""
    if end.is_over or end.deal_number != world.deal_number:
        place = end.results[-1].ranking.index(seat)
    else:
        place = next(out.place for out in end.finished if out.seat == seat)
    return judge.prize(points_by_place(world.config), place)


def heuristic_rollout(world: president.State, move: Move, rng: random.Random) -> president.State:
    """``move``, and then the heuristic's until the mover's place is settled. It builds no views."""
    state, mover = president.apply(world, move), 1 << move.seat
    match = world._match  # The next round has another.
    while state._match is match and state._holding & mover:
        seat = acting_seat(state, rng)
        legal = president.legal_actions(state, seat)
        if len(legal) == 1:
            move = legal[0]
        else:
            hand = state._deal.held[seat] & state._live
            move = _best(state, legal, state._node, hand, state._live ^ hand)
        state = president.apply(state, move)
    return state
