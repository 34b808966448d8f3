"""President's heuristic, from a view to a move, and its advice to a search."""

import functools
import random
from collections.abc import Sequence

from cardrules._core.autoplay import acting_seat, out_of_turn_seats
from cardrules._core.bits import lowest_bit
from cardrules._core.pack import gathered, size, weakest, without
from cardrules.president._actions import Give, Move, Pass, Play
from cardrules.president._config import points_by_place
from cardrules.president._engine import apply
from cardrules.president._parts.heuristic import judgement as judge
from cardrules.president._parts.heuristic.groups import groups_in, lead_of, outlook_of, prized_in
from cardrules.president._parts.heuristic.judgement import Prospect
from cardrules.president._parts.outcomes import outcome_of
from cardrules.president._round import Phase, Round
from cardrules.president._rulebook import Rulebook
from cardrules.president._sample import quick_sampler
from cardrules.president._state import State, View, legal_actions
from cardrules.president.rules import Pile

__all__ = ["choose", "play_out", "quick_sampler", "shortlist", "worth"]

_SHORTEST_LIST, _SIMULATIONS_A_MOVE = 3, 100
_NOTHING = Prospect(0, 0, 0, 0)
_prospect_of = functools.lru_cache(maxsize=1 << 13)(judge.prospect_of)


def choose(view: View) -> Move | None:
    """The move with the highest merit, and the first among equals. ``None`` lets a jump go."""
    return _best(view._round, view.legal_actions, _held(view))


def shortlist(view: View, moves: Sequence[Move], simulations: float) -> list[Move]:
    """The most promising moves, as many as a search in Python can tell apart on its budget."""
    merits = dict(zip(moves, _merits(view._round, moves, _held(view)), strict=True))
    ranked = sorted(moves, key=merits.__getitem__, reverse=True)
    return ranked[: _SHORTEST_LIST + int(simulations // _SIMULATIONS_A_MOVE)]


def _held(view: View) -> int:
    return view._round.held(view.seat or 0, view._hand)


def _best(round: Round, legal: Sequence[Move], hand: int) -> Move | None:
    seat = legal[0].seat
    if seat not in round.to_act:
        *merits, waiting = _merits(round, (*legal, Pass(seat)), hand)
        return legal[merits.index(max(merits))] if max(merits) > waiting else None
    if len(legal) == 1:
        return legal[0]
    if round.phase is Phase.EXCHANGE:
        prized = prized_in(round.rulebook, round.pile, hand)
        cards = judge.choose_gift(hand, round.pending[0].count, prized, round.pack.of_strength)
        return round.rulebook.repertoire.gift(seat, gathered(cards))
    merits = _merits(round, legal, hand)
    return legal[merits.index(max(merits))]


def _merits(round: Round, moves: Sequence[Move], hand: int) -> list[float]:
    rulebook, others = round.rulebook, without(round.unplayed, hand)
    seen = judge.seen_by(
        seat=moves[0].seat,
        sizes=[*map(round.cards_left, range(round.config.players))],
        in_trick=sum([1 << seat for seat in round.turn.in_trick]),
        top_seat=round.trick[-1].seat if round.trick else -1,
        pass_is_final=round.config.pass_is_final,
        quick=round.turn.quick,
    )
    leads = [
        _Leads(rulebook, rulebook.empty_pile(turned), others, seen.most) for turned in (False, True)
    ]
    if round.pending:
        owed = sum([debt.count for debt in round.pending if debt.seat == moves[0].seat])
        gifts = [round.pack.set_of(move.cards) for move in moves if isinstance(move, Give)]
        return [leads[round.pile.revolution].of_giving(hand, gift, owed) for gift in gifts]
    now = leads[round.pile.revolution].of_hand(hand)
    may_fall = round.config.president_falls and round.ranking[:1] == (moves[0].seat,)
    merits: list[float] = []
    last = None
    for move in moves:
        if not isinstance(move, Play):
            merits.append(
                judge.merit_of_passing(seen, now) - may_fall * judge.cost_of_holding_back(seen)
            )
            continue
        _, cards, shape, _ = rulebook.repertoire.read(move)
        if shape is last and not rulebook.repertoire.suits_matter:
            merits.append(merits[-1])
            continue
        assert shape is not None
        outcome, last = outcome_of(rulebook, round.pile, shape, round.bound), shape
        assert outcome is not None
        play = outlook_of(rulebook, round.pile, outcome, others, seen.most_to_answer)
        after = leads[outcome.pile.revolution]
        kept = after.kept_of(without(hand, cards), outcome.sheds)
        if kept or cards == hand:
            merits.append(judge.merit_of_playing(seen, now, after.of_hand(kept), play))
        else:
            merits.append(judge.GOING_OUT)
    return merits


class _Leads(dict[int, Prospect]):
    """The prospect of each group under one order, worked out when it is first asked for."""

    __slots__ = ("_most", "_opening", "_others", "_rulebook")

    def __init__(self, rulebook: Rulebook, opening: Pile, others: int, most: int) -> None:
        self._rulebook, self._opening, self._others, self._most = rulebook, opening, others, most

    def __missing__(self, group: int) -> Prospect:
        rulebook, opening = self._rulebook, self._opening
        outcome = lead_of(rulebook, opening.revolution, group)
        lead = outlook_of(rulebook, opening, outcome, self._others, self._most)
        found = self[group] = _prospect_of(lowest_bit(group) // 4, opening.revolution, lead)
        return found

    def of_hand(self, hand: int) -> Prospect:
        groups = groups_in(hand, self._opening.config.sequences)
        prospects = zip(_NOTHING, *map(self.__getitem__, groups), strict=True)
        return Prospect._make(map(sum, prospects))

    def of_giving(self, hand: int, gift: int, owed: int) -> float:
        """The merit of a gift, which is at its best if the rest of a weak set can follow it."""
        rest, before = without(hand, gift), self.of_hand(hand)
        alike = rest & self._rulebook.repertoire.pack.of_strength[lowest_bit(gift) // 4]
        return max(
            judge.merit_of_shedding(before, self.of_hand(without(rest, weakest(alike, more))))
            / (1 + more)
            for more in range(min(owed - size(gift), size(alike)) + 1)
        )

    def kept_of(self, hand: int, owed: int) -> int:
        """Roughly what is left of a hand once it has handed on or discarded its worst cards."""
        for _ in range(min(owed, size(hand))):
            groups = groups_in(hand, self._opening.config.sequences)
            worst = min(groups, key=lambda group: self[group].worth / size(group))
            hand = without(hand, weakest(worst, 1))
        return hand


def worth(world: State, end: State, seat: int) -> int:
    """Of the round of ``world``, to a seat whose place ``end`` has settled."""
    if end.is_over or end.deal_number != world.deal_number:
        place = end.results[-1].ranking.index(seat)
    else:
        place = next(out.place for out in end.finished if out.seat == seat)
    return judge.prizes(points_by_place(world.config))[place]


def play_out(world: State, seat: int, move: Move, rng: random.Random) -> State:
    """``move``, and then the heuristic's until the seat's place is settled. It builds no views."""
    state, match = apply(world, move), world._match  # The next round has another.
    while state._match is match and seat in state._round.turn.holding:
        jumpers = out_of_turn_seats(state) if state._round.is_open_to_jumps else ()
        for mover in (*jumpers, acting_seat(state, rng)):
            hand = state._round.held(mover, state._hands[mover])
            if best := _best(state._round, legal_actions(state, mover), hand):
                state = apply(state, best)
                break
    return state
