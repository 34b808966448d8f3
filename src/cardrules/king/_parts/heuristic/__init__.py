"""King's heuristic, from a view to a move, and what a search plays for."""

from collections.abc import Sequence

from cardrules.king._actions import Move
from cardrules.king._offer import Direction
from cardrules.king._parts.action_ids import move_of, offer_number
from cardrules.king._parts.heuristic import choice
from cardrules.king._parts.heuristic.auction import (
    answer_to_bid,
    answer_to_counter,
    bid,
    declaration,
)
from cardrules.king._parts.heuristic.card_play import Seen, choose_card
from cardrules.king._parts.plays import voids_in
from cardrules.king._round import Phase, Round
from cardrules.king._rulebook import playable
from cardrules.king._state import State, View

_SHORTEST_LIST, _SIMULATIONS_A_CHOICE = 3, 100


def choose(view: View) -> Move:
    """The card with the highest merit, or the choice or the call that the hand is worth."""
    round, seat = view._round, view.to_act[0]
    hand = view._hand & round.live
    if round.phase is Phase.CHOOSE:
        return choice.ranked(round, hand, view.legal_actions)[0]
    if round.phase is not Phase.PLAY:
        return move_of(seat, _call(round, seat, hand))
    others, rules = round.live ^ hand, round.rules
    trick = (round.table, round.led, rules.prices, rules.trumps)
    seen = Seen(seat, hand, others, voids_in(round), *trick)
    return move_of(seat, choose_card(seen, playable(round.duties, hand)))


def _call(round: Round, seat: int, hand: int) -> int:
    max_bid, allow_down, sale = round.config.max_bid, round.config.allow_down, round.auction.sale
    if round.phase is Phase.AUCTION:
        return bid(hand, round.auction.least_worth(seat), max_bid, allow_down)
    if round.phase is Phase.DECLARE:
        sold_down = bool(sale and sale.direction is Direction.DOWN)
        return declaration(hand, bool(sale), sold_down, allow_down)
    offer = round.auction.counter or round.auction.high_bid
    assert offer is not None
    if round.phase is Phase.OFFER:
        return answer_to_bid(hand, offer_number(offer), max_bid, allow_down)
    return answer_to_counter(hand, offer_number(offer), allow_down)


def shortlist(view: View, moves: Sequence[Move], simulations: float) -> Sequence[Move]:
    """Of contracts, as many as a search in Python can tell apart. Of other moves, all."""
    if view.phase is not Phase.CHOOSE:
        return moves
    ranked = choice.ranked(view._round, view._hand, moves)
    return ranked[: _SHORTEST_LIST + int(simulations // _SIMULATIONS_A_CHOICE)]


def worth(world: State, end: State, seat: int) -> float:
    """The score of the hand that ``end`` has just finished, less the par of a contract chosen."""
    result = end.results[-1]
    par = choice.pars(world._round.pool)[str(result.contract)] if world.contract is None else 0
    return result.scores[seat] - par
