"""King's heuristic, from a view to a move, and what a search plays for."""

import functools
from collections.abc import Sequence

from cardrules._core.bits import set_bits
from cardrules._core.network import Features, Network, stored_weights
from cardrules.king._actions import Choose, Move
from cardrules.king._offer import Direction
from cardrules.king._parts.action_ids import choices_in, move_of, offer_number
from cardrules.king._parts.heuristic import choice, features
from cardrules.king._parts.heuristic.auction import (
    answer_to_bid,
    answer_to_counter,
    bid,
    declaration,
)
from cardrules.king._parts.heuristic.character import character_of
from cardrules.king._parts.plays import voids_in
from cardrules.king._round import Phase, Round
from cardrules.king._rulebook import playable
from cardrules.king._state import State, View

_SHORTEST_LIST, _SIMULATIONS_A_CHOICE = 3, 100
_FESTA_POINTS = 325


def choose(view: View) -> Move:
    """The card that the network likes best, or the choice or the call that the hand is worth."""
    round, seat = view._round, view.to_act[0]
    hand = view._hand & round.live
    if round.phase is Phase.CHOOSE:
        config = round.config
        best = choice.best(choice.options_of(config), menu_in(round), hand, config.allow_down)
        return Choose(seat, *choices_in(config)[best])
    if round.phase is not Phase.PLAY:
        return move_of(seat, _call(round, seat, hand))
    return move_of(seat, _card(round, seat, hand))


def _card(round: Round, seat: int, hand: int) -> int:
    declared, rules = round.auction.declaration, round.rules
    sight = features.Sight(
        seat=seat,
        hand=hand,
        others=round.live ^ hand,
        voids=voids_in(round),
        table=round.table,
        led=round.led,
        trumps=rules.trumps,
        chooser=declared.seat if declared else round.first_seat,
        prices=rules.prices,
        character=character_of(rules),
    )
    cards = set_bits(features.candidates(sight, playable(round.duties, hand)))
    if len(cards) == 1:
        return cards[0]
    network, of_turn = _network(), Features()
    seen = features.describe_turn(sight, of_turn)
    total = network.total(of_turn)

    def merit(card: int) -> int:
        of_card = Features()
        features.describe_card(sight, seen, card, of_card)
        return network.merit(total + network.total(of_card))

    return max(cards, key=merit)


@functools.cache
def _network() -> Network:
    return Network(stored_weights(__name__))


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
    return ranked(view, moves)[: _SHORTEST_LIST + int(simulations // _SIMULATIONS_A_CHOICE)]


def ranked(view: View, moves: Sequence[Move]) -> list[Move]:
    """Choices of contract, best first."""
    config, menu = view.config, menu_in(view._round)
    options, choices = choice.options_of(config), choices_in(config)

    def gain(move: Move) -> float:
        assert isinstance(move, Choose)
        number = choices.index((move.contract, move.trump))
        return choice.gain(options, menu, number, view._hand, config.allow_down)

    return sorted(moves, key=gain, reverse=True)


def menu_in(round: Round) -> choice.Menu:
    """What the first seat may choose, while it is to do so."""
    names = set(map(str, round.choices))
    legal = sum([1 << n for n, (name, _) in enumerate(choices_in(round.config)) if name in names])
    shares = round.pool.shares(round.first_seat) if round.config.free_order else (0, 0)
    return choice.Menu(legal, *shares)


def par(view: View, move: Move) -> float:
    """What it costs to use up the contract that a move chooses."""
    if not isinstance(move, Choose):
        return 0
    number = choices_in(view.config).index((move.contract, move.trump))
    return choice.par(choice.options_of(view.config), menu_in(view._round), number)


def stake(view: View) -> int:
    """In the last hand, twice all that the hand is played for, and at least twice a festa."""
    prices, is_last = view._round.rules.prices, view.deal_number + 1 == len(view.config.schedule)
    return 2 * max(prices.gains - prices.losses, _FESTA_POINTS) * is_last


def worth(world: State, end: State, seat: int) -> float:
    """The score of the hand that ``end`` has just finished."""
    return end.results[-1].scores[seat]
