"""President's heuristic, from a view to a move, and its advice to a search."""

import functools
import random
from collections.abc import Sequence

from cardrules._core.autoplay import acting_seat
from cardrules._core.bits import lowest_bit
from cardrules.president._actions import Give, Move, Pass
from cardrules.president._config import points_by_place
from cardrules.president._engine import apply
from cardrules.president._parts.heuristic import judgement as judge
from cardrules.president._parts.heuristic.groups import groups_in, lead_of, outlook_of, prized_in
from cardrules.president._parts.heuristic.judgement import Prospect
from cardrules.president._parts.outcomes import outcome_of
from cardrules.president._round import Round
from cardrules.president._rulebook import Rulebook
from cardrules.president._sample import quick_sampler
from cardrules.president._state import State, View, legal_actions
from cardrules.president.rules import Pile

__all__ = ["choose", "play_out", "quick_sampler", "shortlist", "worth"]

_SHORTEST_LIST, _SIMULATIONS_A_MOVE = 3, 100
_prospect_of = functools.lru_cache(maxsize=1 << 13)(judge.prospect_of)


def choose(view: View) -> Move:
    """The move with the highest merit, and the first among equals."""
    legal = view.legal_actions
    return legal[0] if len(legal) == 1 else _best(view._round, legal, _held(view))


def shortlist(view: View, moves: Sequence[Move], simulations: float) -> list[Move]:
    """The most promising moves, as many as a search in Python can tell apart on its budget."""
    merits = dict(zip(moves, _merits(view._round, moves, _held(view)), strict=True))
    ranked = sorted(moves, key=merits.__getitem__, reverse=True)
    return ranked[: _SHORTEST_LIST + int(simulations // _SIMULATIONS_A_MOVE)]


def _held(view: View) -> int:
    return view._round.held(view.seat or 0, view._hand)


def _best(round: Round, legal: Sequence[Move], hand: int) -> Move:
    if type(gift := legal[0]) is Give:
        cards = judge.choose_gift(
            hand, len(gift.cards), prized_in(round.rulebook, round.pile, hand)
        )
        return round.rulebook.repertoire.gift(gift.seat, cards)
    merits = _merits(round, legal, hand)
    return legal[merits.index(max(merits))]


def _merits(round: Round, moves: Sequence[Move], hand: int) -> list[float]:
    rulebook, others = round.rulebook, round.unplayed ^ hand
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
    now = leads[round.pile.revolution].of_hand(hand)
    merits: list[float] = []
    last = None
    for move in moves:
        if isinstance(move, Pass):
            merits.append(judge.merit_of_passing(seen, now))
            continue
        if isinstance(move, Give):
            merits.append(leads[False].of_hand(hand ^ round.pack.set_of(move.cards)).worth)
            continue
        _, cards, shape, _ = rulebook.repertoire.read(move)
        if shape is last and not rulebook.repertoire.suits_matter:
            merits.append(merits[-1])
            continue
        assert shape is not None
        outcome, last = outcome_of(rulebook, round.pile, shape, round.bound), shape
        assert outcome is not None
        play = outlook_of(rulebook, round.pile, outcome, others, seen.most_to_answer)
        rest = now if cards == hand else leads[outcome.pile.revolution].of_hand(hand ^ cards)
        merits.append(judge.merit_of_playing(seen, now, rest, play))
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
        return Prospect._make(map(sum, zip(*map(self.__getitem__, groups), strict=True)))


def worth(world: State, end: State, seat: int) -> int:
    """Of the round of ``world``, to a seat whose place ``end`` has settled."""
    if end.is_over or end.deal_number != world.deal_number:
        place = end.results[-1].ranking.index(seat)
    else:
        place = next(out.place for out in end.finished if out.seat == seat)
    return judge.prizes(points_by_place(world.config))[place]


def play_out(world: State, move: Move, rng: random.Random) -> State:
    """``move``, and then the heuristic's until the mover's place is settled. It builds no views."""
    state, mover = apply(world, move), move.seat
    match = world._match  # The next round has another.
    while state._match is match and mover in state._round.turn.holding:
        seat = acting_seat(state, rng)
        legal = legal_actions(state, seat)
        if len(legal) == 1:
            move = legal[0]
        else:
            move = _best(state._round, legal, state._round.held(seat, state._hands[seat]))
        state = apply(state, move)
    return state
