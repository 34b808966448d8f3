"""President's learned policy, from a view to a move, and its advice to a search."""

import functools
import random
from collections.abc import Sequence

from cardrules._core.autoplay import acting_seat, out_of_turn_seats
from cardrules._core.bits import lowest_bit
from cardrules._core.containers import firsts
from cardrules._core.network import Features, Network, stored_weights
from cardrules._core.pack import CardSet, once, singles, weakest, without
from cardrules.president._actions import Give, Move, Pass, Play
from cardrules.president._config import points_by_place, reaches_target
from cardrules.president._engine import apply
from cardrules.president._parts.heuristic import features as describe
from cardrules.president._parts.heuristic.features import FIRST_SEQUENCE, GROUPS, Seen, Sight
from cardrules.president._parts.masks import CLUBS, cards_of_rank
from cardrules.president._parts.outcomes import Outcome, Outlook, outcome_of, outlook_of
from cardrules.president._plays import action_key
from cardrules.president._round import Phase, Round
from cardrules.president._rulebook import Rulebook
from cardrules.president._sample import quick_sampler
from cardrules.president._state import State, View, legal_actions

__all__ = ["choose", "play_out", "quick_sampler", "shortlist", "stake", "worth"]

_CARD_FIELDS = "cards", "stand_ins"
_SHORTEST_LIST, _SIMULATIONS_A_MOVE = 3, 100


def choose(view: View) -> Move | None:
    """The move with the highest merit. ``None`` lets a jump go."""
    return _best(view._round, view.legal_actions, _held(view))


def shortlist(view: View, moves: Sequence[Move], simulations: float) -> list[Move]:
    """The most promising moves, as many as a search in Python can tell apart on its budget."""
    ranked = _ranked(view._round, moves, _held(view))
    return ranked[: _SHORTEST_LIST + int(simulations // _SIMULATIONS_A_MOVE)]


def _held(view: View) -> CardSet:
    return view._round.held(view.seat or 0, view._hand)


def _best(round: Round, legal: Sequence[Move], hand: CardSet) -> Move | None:
    if (seat := legal[0].seat) not in round.to_act:
        best = _ranked(round, (*legal, Pass(seat)), hand)[0]
        return best if isinstance(best, Play) else None
    return legal[0] if len(legal) == 1 else _ranked(round, legal, hand)[0]


def _ranked(round: Round, moves: Sequence[Move], hand: CardSet) -> list[Move]:
    """One of each kind of move, by merit. Of equals, the one with the lowest cards comes first."""
    network, turn, leads = _network(), Features(), leads_of(round.rulebook)
    sight, pile = _sight(round, moves[0].seat, hand), round.pile
    if round.pending:  # Cards are given in the middle of a trick as they are in the exchange.
        sight = sight._replace(top_seat=-1, in_trick=-1)
        pile = round.rulebook.empty_pile(pile.revolution)
    seen = describe.describe_turn(sight, outlook_of(round.rulebook, Outcome(pile)), leads, turn)
    total = network.total(turn)

    def merit(move: Move, rest: CardSet) -> int:
        features = Features()
        bonus = _describe(round, seen, move, rest, features)
        return bonus + network.merit(total + network.total(features))

    def standing(move: Move) -> tuple[int, CardSet, CardSet]:
        cards, stand_ins = (round.pack.set_of(getattr(move, it, ())) for it in _CARD_FIELDS)
        rests = [without(hand, cards)]
        if round.phase is not Phase.EXCHANGE and len(round.pending) > 1:
            rests = [without(rests[0], card) for card in singles(rests[0])]  # One more is owed.
        return -max([merit(move, rest) for rest in rests]), cards, stand_ins

    return sorted(firsts(moves, lambda move: action_key(move, round.config)), key=standing)


@functools.cache
def _network() -> Network:
    return Network(stored_weights(__name__))


def _sight(round: Round, seat: int, hand: CardSet) -> Sight:
    config = round.config
    return Sight(
        seat=seat,
        players=config.players,
        sizes=[*map(round.cards_left, range(config.players))],
        in_trick=sum([1 << seat for seat in round.turn.in_trick]),
        top_seat=round.trick[-1].seat if round.trick else -1,
        clockwise=round.turn.clockwise,
        hand=_as_one_deck(hand),
        unseen=_as_one_deck(without(round.unplayed, hand)),
        may_fall=config.president_falls and round.ranking[:1] == (seat,),
        pass_is_final=config.pass_is_final,
        top_seat_acts=round.turn.top_seat_acts,
        quick=round.turn.quick,
        sequences=config.sequences,
        wild_jokers=config.wild_jokers,
    )


def _describe(round: Round, seen: Seen, move: Move, rest: CardSet, features: Features) -> int:
    if isinstance(move, Pass):
        return describe.describe_pass(seen, features)
    rulebook = round.rulebook
    if isinstance(move, Give):
        return describe.describe_gift(seen, _as_one_deck(rest), leads_of(rulebook), features)
    shape = rulebook.repertoire.read(move).shape
    outcome = shape and outcome_of(rulebook, round.pile, shape, round.bound)
    assert outcome is not None
    for _ in range(outcome.sheds):  # Roughly, it will hand on or discard its weakest cards.
        rest = without(rest, round.pack.weakest_card(rest, revolution=outcome.pile.revolution))
    play = outlook_of(rulebook, outcome)
    return describe.describe_play(seen, play, _as_one_deck(rest), leads_of(rulebook), features)


def _as_one_deck(cards: CardSet) -> int:
    """The features know one deck, so a second copy takes a suit of its rank that is missing."""
    folded = once(cards)
    for copy in singles(without(cards, folded)):
        missing = cards_of_rank(lowest_bit(copy) // 4) & ~folded
        folded |= missing & -missing
    return folded


class _Leads(dict[int, Outlook]):
    """The ``Leads`` of ``features``, each worked out when it is first asked for."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook

    def __missing__(self, place: int) -> Outlook:
        rulebook, (revolution, group) = self._rulebook, divmod(place, GROUPS)
        pack, outcome = rulebook.repertoire.pack, Outcome(rulebook.empty_pile(bool(revolution)))
        if group < FIRST_SEQUENCE:
            cards = weakest(pack.of_strength[group // 4] & pack.whole, group % 4 + 1)
        else:
            start, length = divmod(group - FIRST_SEQUENCE, 16)
            cards = weakest(CLUBS & -1 << 4 * start, length)
        if cards and (shape := rulebook.repertoire.play(0, cards).shape):
            outcome = outcome_of(rulebook, outcome.pile, shape) or outcome
        return self.setdefault(place, outlook_of(rulebook, outcome))


leads_of = functools.lru_cache(maxsize=64)(_Leads)


def prizes(points: Sequence[int]) -> list[int]:
    """What a search plays for. The presidency is two places more, as it brings good cards next."""
    bonus = 2 * max(points[0] - points[-1], 0) // (len(points) - 1)
    return [points[0] + bonus, *points[1:]]


def stake(view: View) -> int:
    """In a round that may end the match, four times all that the round itself can change."""
    config, points = view.config, points_by_place(view.config)
    may_end = reaches_target(config, [max(view.scores) + max(points)])
    return 4 * (max(points) - min(points)) * (may_end or view.deal_number + 1 == config.rounds)


def worth(world: State, end: State, seat: int) -> int:
    """Of the round of ``world``, to a seat whose place ``end`` has settled."""
    if end.is_over or end.deal_number != world.deal_number:
        place = end.results[-1].ranking.index(seat)
    else:
        place = next(out.place for out in end.finished if out.seat == seat)
    return prizes(points_by_place(world.config))[place]


def play_out(world: State, seat: int, move: Move, rng: random.Random) -> State:
    """``move``, and then the heuristic's until the seat's place is settled. It builds no views."""
    state, match = apply(world, move), world._match  # The next round has another.
    while state._match is match and seat in state._round.turn.holding:
        jumpers = out_of_turn_seats(state) if state._round.is_open_to_jumps else ()
        for mover in (*jumpers, acting_seat(state, rng)):
            hand = state._round.held(mover, state._hands[mover])
            if best := _best(state._round, legal_actions(state, mover, distinct=True), hand):
                state = apply(state, best)
                break
    return state
