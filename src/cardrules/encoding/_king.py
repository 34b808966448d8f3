"""King's action ids and observation. ``docs/reference/encoding.md`` describes both."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardrules import king
from cardrules._core.cards import DECK, SUITS
from cardrules._core.options import refuse_other_options
from cardrules.king import Direction
from cardrules.king._contracts import prices_in, terms_of
from cardrules.king._offer import Priced
from cardrules.king._rules import SEATS, TRICKS

OFFERS = 2 * TRICKS
"""An offer's number is 0 to 12 for 1 to 13 tricks up, and 13 to 25 for those down."""
NO_TRUMP, DOWN = 4, 5
"""A way to play a festa is a trump suit's number, or one of these."""

# The first id of each kind. A card's id is its place in the deck.
PASS = len(DECK)
BID = PASS + 1
ACCEPT = BID + OFFERS
REFUSE = ACCEPT + 1
COUNTER = REFUSE + 1
DECLARE = COUNTER + OFFERS
ACTIONS = DECLARE + (DOWN + 1) * SEATS

CONTRACT_CODES = {contract: code for code, contract in enumerate(king.Contract)}
FESTA = CONTRACT_CODES[king.Contract.FESTA]
PHASE_CODES = {phase: code for code, phase in enumerate(king.Phase)}
WIDEST_SCORE = 1625
"""What a buyer of 13 down loses by taking every trick."""

_WORDS = {king.Pass: PASS, king.Accept: ACCEPT, king.Refuse: REFUSE}

OPTIONS = (
    "schedule",
    "first_dealer",
    "dealer_leads",
    "king_forced_on_hearts",
    "stop_early",
    "max_bid",
    "allow_no_trump",
    "turn_seconds",
    "house_rules",
)
"""The options that these ids and arrays serve, and the kernels with them."""


def offer_of(tricks: int, down: bool) -> int:
    return TRICKS * down + tricks - 1


def offer_number(offer: Priced) -> int:
    return offer_of(offer.tricks, offer.direction is Direction.DOWN)


def way_number(declaration: king.Declare) -> int:
    if declaration.trump:
        return SUITS.index(declaration.trump)
    return DOWN if declaration.direction is Direction.DOWN else NO_TRUMP


class Scales(NamedTuple):
    """What a config's observations divide by, to stay between -1 and 1."""

    score: int
    """The most that a seat can win or lose in a hand."""
    price: int
    """The greatest price in the schedule, or 0 if it has no ``Terms`` and so shows no prices."""


def scales_of(config: king.Config) -> Scales:
    contracts = set(config.schedule)
    if all(isinstance(contract, king.Contract) for contract in contracts):
        return Scales(WIDEST_SCORE, 0)
    every = [prices_in(contract) for contract in contracts - {king.Contract.FESTA}]
    return Scales(
        max(WIDEST_SCORE, *[max(prices.gains, -prices.losses) for prices in every]),
        max(abs(price) for prices in every for price in (*prices.by_trick, *prices.by_card)),
    )


def codes_of(contract: king.Contract | king.Terms) -> tuple[int, int, bool]:
    """Where the 1 is in ``contract`` and in ``hearts``, or -1 for none, and ``king_forced``."""
    code = CONTRACT_CODES[contract] if isinstance(contract, king.Contract) else -1
    terms = terms_of(contract)
    return (
        (code, list(king.Hearts).index(terms.hearts), terms.king_forced)
        if terms
        else (code, -1, False)
    )


_PARTS_FOR_TERMS = {
    "card_prices": len(DECK),
    "trick_prices": TRICKS,
    "hearts": len(king.Hearts),
    "king_forced": 1,
    "points": SEATS,
}


def sizes(players: int) -> dict[str, int]:
    return {
        "hand": 52,
        "trick": players * 52,
        "played": players * 52,
        "voids": players * 4,
        "led": 4,
        "trump": 4,
        "down": 1,
        "contract": len(king.Contract),
        "phase": len(king.Phase),
        "to_act": players,
        "first_seat": players,
        "tricks_won": players,
        "taken": players,
        "passed": players,
        "high_bidder": players,
        "high_bid": OFFERS,
        "counter": OFFERS,
        "sold": 1,
        "scores": players,
        "deals_left": 1,
    }


class Encoder:
    action_count = ACTIONS

    def __init__(self, config: king.Config) -> None:
        self._scales = scales_of(config)
        self.parts = sizes(SEATS) | (_PARTS_FOR_TERMS if self._scales.price else {})

    def action_id(self, move: king.Move) -> int | None:
        if isinstance(move, king.Play):
            return move.card._index
        if isinstance(move, king.Bid | king.Counter):
            first = BID if isinstance(move, king.Bid) else COUNTER
            return first + offer_number(move) if move.tricks <= TRICKS else None
        if isinstance(move, king.Declare):
            lead = (move.lead - move.seat) % SEATS
            return DECLARE + SEATS * way_number(move) + lead if 0 <= move.lead < SEATS else None
        return _WORDS[type(move)]

    def action_from_id(self, view: king.View, seat: int, number: int) -> king.Move:
        if number < PASS:
            return king.Play(seat, DECK[number])
        for word, word_id in _WORDS.items():
            if number == word_id:
                return word(seat)  # type: ignore[return-value]
        if number < DECLARE:
            down, tricks = divmod(number - (BID if number < ACCEPT else COUNTER), TRICKS)
            offer = king.Bid if number < ACCEPT else king.Counter
            return offer(seat, tricks + 1, Direction.DOWN if down else Direction.UP)
        way, lead = divmod(number - DECLARE, SEATS)
        direction = Direction.DOWN if way == DOWN else Direction.UP
        trump = SUITS[way] if way < NO_TRUMP else None
        return king.Declare(seat, direction, trump, (seat + lead) % SEATS)

    def observe(self, view: king.View, parts: Mapping[str, NDArray[np.float32]]) -> None:
        me = view.seat or 0
        around = [(seat - me) % SEATS for seat in range(SEATS)]
        parts["hand"][[card._index for card in view.hand]] = 1
        parts["trick"][[52 * around[play.seat] + play.card._index for play in view.trick]] = 1
        plays = [move for move in view.history if isinstance(move, king.Play)]
        parts["played"][[52 * around[play.seat] + play.card._index for play in plays]] = 1
        for turn, play in enumerate(plays):
            led = plays[turn - turn % SEATS].card.suit
            if play.card.suit is not led:
                parts["voids"][4 * around[play.seat] + SUITS.index(led)] = 1
        if view.trick:
            parts["led"][SUITS.index(view.trick[0].card.suit)] = 1
        if view.trump:
            parts["trump"][SUITS.index(view.trump)] = 1
        if settled := view.declaration or view.sale:
            parts["down"][0] = settled.direction is Direction.DOWN
        if isinstance(view.contract, king.Contract):
            parts["contract"][CONTRACT_CODES[view.contract]] = 1
        parts["phase"][PHASE_CODES[view.phase]] = 1
        parts["to_act"][[around[seat] for seat in view.to_act]] = 1
        parts["first_seat"][around[view.first_seat]] = 1
        parts["tricks_won"][around] = [count / TRICKS for count in view.tricks_won]
        most_taken = max(TRICKS, prices_in(view.contract).count)
        parts["taken"][around] = [count / most_taken for count in view.taken]
        parts["passed"][[around[bid.seat] for bid in view.bids if isinstance(bid, king.Pass)]] = 1
        if view.high_bid:
            parts["high_bidder"][around[view.high_bid.seat]] = 1
            parts["high_bid"][offer_number(view.high_bid)] = 1
        if view.counter:
            parts["counter"][offer_number(view.counter)] = 1
        parts["sold"][0] = view.sale is not None
        widest = self._scales.score * (view.deal_number + 1)
        parts["scores"][around] = [min(max(total / widest, -1), 1) for total in view.scores]
        parts["deals_left"][0] = 1 / (len(view.config.schedule) - view.deal_number)
        if self._scales.price and view.terms:
            prices, (_, hearts, king_forced) = prices_in(view.contract), codes_of(view.contract)
            parts["card_prices"][:] = np.divide(prices.by_card, self._scales.price)
            parts["trick_prices"][:] = np.divide(prices.by_trick, self._scales.price)
            parts["hearts"][hearts] = 1
            parts["king_forced"][0] = king_forced
            parts["points"][around] = np.divide(view.points, self._scales.score)


def encoder(config: king.Config) -> Encoder:
    refuse_other_options(config, OPTIONS, "encoding")
    return Encoder(config)
