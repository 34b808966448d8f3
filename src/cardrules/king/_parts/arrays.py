"""King's observations, which ``docs/reference/encoding.md`` describes."""

import functools
import math
from array import array
from collections import Counter as Tally
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardrules._core.bits import set_bits
from cardrules._core.cards import DECK, SUITS, Rank, Suit
from cardrules._core.pack import CardSet
from cardrules.encoding._rows import (
    Cells,
    Floats,
    Row,
    RowObserver,
    cells,
    clipped,
    fractions,
    kept,
    mask_cells,
    one_hot,
    rotations,
    seat_flags,
)
from cardrules.king._actions import Accept, Bid, Choose, Counter, Declare, Move, Pass, Play, Refuse
from cardrules.king._arithmetic import SEATS, TRICKS
from cardrules.king._choosing import Pool
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Hearts, Terms, has_trumps, prices_in, terms_of
from cardrules.king._events import Start
from cardrules.king._offer import Direction
from cardrules.king._pack import suit_cards
from cardrules.king._parts.action_ids import (
    ACTIONS,
    OFFERS,
    choices_in,
    id_of,
    move_of,
    offer_number,
    refuse_unserved,
)
from cardrules.king._parts.plays import plays_in
from cardrules.king._round import Auction, Phase, Round
from cardrules.king._state import View

CONTRACT_CODES = {contract: code for code, contract in enumerate(Contract)}
FESTA = CONTRACT_CODES[Contract.FESTA]
PHASES = tuple(Phase)
"""In the order of their cells. Only a config with choices has the last, for ``choose``."""
MOVE_KINDS = (Play, Pass, Bid, Accept, Refuse, Counter, Declare, Choose)
"""The first columns of an id's features."""
WIDEST_SCORE = 1625
"""What a buyer of 13 down loses by taking every trick."""


class Scales(NamedTuple):
    """What a config's observations divide by, to stay between -1 and 1."""

    score: int
    """The most that a seat can win or lose in a hand."""
    price: int
    """The greatest price in the schedule, or 0 if it has no ``Terms`` and so shows no prices."""


def scales_of(config: Config) -> Scales:
    contracts = set(config.schedule)
    if all(isinstance(contract, Contract) for contract in contracts):
        return Scales(WIDEST_SCORE, 0)
    every = [prices_in(contract) for contract in contracts - {Contract.FESTA}]
    return Scales(
        max(WIDEST_SCORE, *[max(prices.gains, -prices.losses) for prices in every]),
        max(abs(price) for prices in every for price in (*prices.by_trick, *prices.by_card)),
    )


def codes_of(contract: Contract | Terms) -> tuple[int, int, bool]:
    """Where the 1 is in ``contract`` and in ``hearts``, or -1 for none, and ``king_forced``."""
    code = CONTRACT_CODES[contract] if isinstance(contract, Contract) else -1
    terms = terms_of(contract)
    return (
        (code, list(Hearts).index(terms.hearts), terms.king_forced) if terms else (code, -1, False)
    )


def part_sizes(config: Config) -> dict[str, int]:
    """The layout of an observation, for a batch too. A part that the config lacks has size 0."""
    has_terms = scales_of(config).price > 0
    return {
        "hand": len(DECK),
        "trick": SEATS * len(DECK),
        "played": SEATS * len(DECK),
        "voids": SEATS * len(SUITS),
        "led": len(SUITS),
        "trump": len(SUITS),
        "down": 1,
        "contract": len(CONTRACT_CODES),
        "phase": len(PHASES) - (not choices_in(config)),
        "to_act": SEATS,
        "first_seat": SEATS,
        "tricks_won": SEATS,
        "taken": SEATS,
        "passed": SEATS,
        "high_bidder": SEATS,
        "high_bid": OFFERS,
        "counter": OFFERS,
        "sold": 1,
        "scores": SEATS,
        "deals_left": 1,
        "card_prices": len(DECK) * has_terms,
        "trick_prices": TRICKS * has_terms,
        "hearts": len(Hearts) * has_terms,
        "king_forced": 1 * has_terms,
        "points": SEATS * has_terms,
        "has_trumps": 1 * any(map(has_trumps, config.schedule)),
        "remaining": len(set(map(str, config.schedule))) * config.free_order,
        "shares": SEATS * 2 * config.free_order,
    }


_ROTATIONS = rotations(SEATS)
_HAND = mask_cells(lambda cards: [cards >> n & 1 for n in range(4)], lambda jokers: [])
_NO_CARD = one_hot(len(DECK), None)
_ONE_CARD = [one_hot(len(DECK), card) for card in range(len(DECK))]
_VOIDS = SEATS * len(DECK)
"""Where that part starts, counted from ``played``."""
_NO_AUCTION = one_hot(2 * SEATS + 2 * OFFERS + 1, None)
_NO_TERMS = one_hot(len(DECK) + TRICKS + len(Hearts) + 1 + SEATS, None)
_PHASE_CODES = {phase: code for code, phase in enumerate(PHASES)}
_FLAG = fractions(1)


class Encoder(RowObserver[View]):
    def __init__(self, config: Config) -> None:
        self.parts = {name: size for name, size in part_sizes(config).items() if size}
        self._scales, self._deals = scales_of(config), len(config.schedule)
        self._standing, self._pool = kept(self._standing_cells), kept(self._pool_cells)
        self._choices, self._entries = choices_in(config), Tally(map(str, config.schedule))
        self.action_count = ACTIONS + len(self._choices)

    def action_id(self, move: Move) -> int | None:
        return id_of(move, self._choices)

    def action_from_id(self, view: View, seat: int, number: int) -> Move:
        return self._move(seat, number)

    def _move(self, seat: int, number: int) -> Move:
        if number < ACTIONS:
            return move_of(seat, number)
        return Choose(seat, *self._choices[number - ACTIONS])

    def action_features(self, number: int) -> Row:
        move = self._move(0, number)
        card = move.card if isinstance(move, Play) else None
        suit = card.suit if card else getattr(move, "trump", None)
        names = dict.fromkeys(name for name, _ in self._choices)
        row = [
            *[isinstance(move, kind) for kind in MOVE_KINDS],
            *[each == card for each in DECK],
            *[card is not None and card.rank is rank for rank in Rank],
            *[each is suit for each in SUITS],
            getattr(move, "tricks", 0) / TRICKS,
            getattr(move, "direction", None) is Direction.DOWN,
            *[getattr(move, "lead", None) == seat for seat in range(SEATS)],
            *[isinstance(move, Choose) and move.contract == name for name in names],
        ]
        return np.array(row, np.float32)

    def cells(self, view: View) -> tuple["Cells | Floats", ...]:
        me, round = view.seat or 0, view._round
        from_me, auction, contract = _ROTATIONS[me], round.auction, round.contract
        settled = auction.declaration or auction.sale
        suits = (round.led, round.rules.trump, settled.direction if settled else None)
        phase = one_hot(self.parts["phase"], _PHASE_CODES[round.phase])
        return (
            _HAND(view._hand & round.live),
            *_trick(round, me),
            _memory_of(me, view._hand, round.start).after(plays_in(round)),
            _stage(*suits, contract, phase, round.to_act, round.first_seat, me),
            _shares(from_me(round.tricks_won), TRICKS),
            _shares(from_me(round.taken), max(TRICKS, round.rules.prices.count)),
            _auction(auction, me) if auction.bids or auction.sale else _NO_AUCTION,
            self._standing(round.standing.scores, round.standing.deal_number, me),
            self._terms(view, me) if self._scales.price else b"",
            self._choosing(round, me) if self._choices else b"",
        )

    def _choosing(self, round: Round, me: int) -> Cells:
        """From ``has_trumps`` to ``shares``."""
        contract, row = round.contract, b""
        if "has_trumps" in self.parts:
            row += _FLAG[contract is not None and has_trumps(contract)]
        if round.config.free_order:
            row += self._pool(round.pool.after(contract) if contract else round.pool, me)
        return row

    def _pool_cells(self, pool: Pool, me: int) -> Cells:
        left, most = Tally(map(str, pool.remaining)), math.ceil(self._deals / SEATS)
        shares = [share for seat in _ROTATIONS[me](range(SEATS)) for share in pool.shares(seat)]
        remaining = [left[name] / count for name, count in self._entries.items()]
        return cells(remaining + clipped(shares, most))

    def _standing_cells(self, scores: tuple[int, ...], deal_number: int, me: int) -> Cells:
        """``scores`` and ``deals_left``."""
        totals = clipped(_ROTATIONS[me](scores), self._scales.score * (deal_number + 1))
        return cells([*totals, 1 / (self._deals - deal_number)])

    def _terms(self, view: View, me: int) -> Cells:
        if view.contract is None or view.contract is Contract.FESTA:
            return _NO_TERMS
        points = clipped(_ROTATIONS[me](view.points), self._scales.score)
        return _prices(view.contract, self._scales.price) + cells(points)


def _trick(round: Round, me: int) -> list[Cells]:
    by_seat = [_NO_CARD] * SEATS
    for play in round.trick:
        by_seat[play.seat - me] = _ONE_CARD[play.card._index]
    return by_seat


class _Memory:
    """``played`` and ``voids`` as one seat last saw them.

    Reading a whole hand's plays would cost more than all the other parts. A seat's next view
    usually continues its last, and then only the new plays are read.
    """

    def __init__(self, me: int, dealt: CardSet, start: Start | None) -> None:
        self._me, self._first = me, array("f", one_hot(_VOIDS + SEATS * len(SUITS), None))
        for card in start.played if start else ():
            for seat in range(SEATS):  # Nobody is known to have played it, so each has a share.
                self._first[len(DECK) * seat + card._index] = 1 / SEATS
        self._last: tuple[tuple[Play, ...], Floats] = (), self._first

    def after(self, plays: tuple[Play, ...]) -> Floats:
        known, row = self._last
        if plays[: len(known)] != known:
            known, row = (), self._first
        row = row[:]
        for number in range(len(known), len(plays)):
            play, led = plays[number], plays[number - number % SEATS].card._index // 13
            seat, card = (play.seat - self._me) % SEATS, play.card._index
            row[len(DECK) * seat + card] = 1.0
            if card // 13 != led:
                row[_VOIDS + len(SUITS) * seat + led] = 1.0
        self._last = plays, row
        return row


_memory_of = kept(_Memory)
"""A seat and its cards tell one hand from another. A wrong guess costs only time."""


def _suit_flags(cards: int) -> Cells:
    return cells([bool(cards & suit_cards(suit)) for suit in SUITS])


@kept
def _stage(
    led: int,
    trump: Suit | None,
    direction: Direction | None,
    contract: Contract | Terms | None,
    phase: Cells,
    to_act: tuple[int, ...],
    first_seat: int,
    me: int,
) -> Cells:
    """From ``led`` to ``first_seat``."""
    return (
        _suit_flags(led)
        + _suit_flags(suit_cards(trump))
        + _FLAG[direction is Direction.DOWN]
        + one_hot(len(CONTRACT_CODES), codes_of(contract)[0] if contract else None)
        + phase
        + seat_flags(to_act, SEATS, me)
        + one_hot(SEATS, (first_seat - me) % SEATS)
    )


@kept
def _shares(counts: tuple[int, ...], over: int) -> Cells:
    return cells([count / over for count in counts])


def _auction(auction: Auction, me: int) -> Cells:
    """From ``passed`` to ``sold``."""
    high, counter = auction.high_bid, auction.counter
    return (
        _seats(auction.passed, me)
        + _seats(1 << high.seat if high else 0, me)
        + one_hot(OFFERS, offer_number(high) if high else None)
        + one_hot(OFFERS, offer_number(counter) if counter else None)
        + _FLAG[auction.sale is not None]
    )


@functools.cache
def _seats(seats: int, me: int) -> Cells:
    return seat_flags(tuple(set_bits(seats)), SEATS, me)


@kept
def _prices(contract: Contract | Terms, over: int) -> Cells:
    """From ``card_prices`` to ``king_forced``."""
    prices, (_, hearts, king_forced) = prices_in(contract), codes_of(contract)
    return (
        cells(clipped((*prices.by_card, *prices.by_trick), over))
        + one_hot(len(Hearts), hearts)
        + cells([king_forced])
    )


def encoder(config: Config) -> Encoder:
    refuse_unserved(config, "encoding")
    return Encoder(config)


_SUITS = {suit: number for number, suit in enumerate(Suit)}
_RANKS = {rank: number for number, rank in enumerate(Rank)}
_KINDS = (Pass, Bid, Accept, Refuse, Counter, Declare)
_STEPS = 2 * 2 * TRICKS + 3 + 3
"""Each offer is bid and equalled, three seats pass, then counter, answer and declaration."""
_PLAYS = SEATS * TRICKS


class HistoryObserver:
    """The current hand in order: a row for each step of the auction, and one for each card."""

    parts: Mapping[str, int] = {
        "auction_seats": _STEPS * SEATS,
        "auction_kinds": _STEPS * len(_KINDS),
        "auction_offers": _STEPS,
        "declared_lead": SEATS,
        "play_seats": _PLAYS * SEATS,
        "play_ranks": _PLAYS * len(_RANKS),
        "play_suits": _PLAYS * len(_SUITS),
    }

    def observe(self, view: View, parts: Mapping[str, NDArray[np.float32]]) -> None:
        me = view.seat or 0
        talk = [move for move in view.history if not isinstance(move, Play | Choose)]
        for row, move in enumerate(talk):
            parts["auction_seats"][row * SEATS + (move.seat - me) % SEATS] = 1
            parts["auction_kinds"][row * len(_KINDS) + _KINDS.index(type(move))] = 1
            if isinstance(move, Bid | Counter):
                sign = -1 if move.direction is Direction.DOWN else 1
                parts["auction_offers"][row] = sign * move.tricks / TRICKS
        if view.declaration:
            parts["declared_lead"][(view.declaration.lead - me) % SEATS] = 1
        plays = [move for move in view.history if isinstance(move, Play)]
        for row, play in enumerate(plays):
            parts["play_seats"][row * SEATS + (play.seat - me) % SEATS] = 1
            parts["play_ranks"][row * len(_RANKS) + _RANKS[play.card.rank]] = 1
            parts["play_suits"][row * len(_SUITS) + _SUITS[play.card.suit]] = 1


def history_observer(config: Config) -> HistoryObserver:
    return HistoryObserver()
