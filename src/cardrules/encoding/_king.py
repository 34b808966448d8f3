"""King's action ids and observation. ``docs/reference/encoding.md`` describes both."""

import functools
from array import array
from typing import NamedTuple, TypeAlias

from cardrules import king
from cardrules._core.cards import DECK, SUITS, Suit
from cardrules._core.options import refuse_other_options
from cardrules.encoding._rows import (
    Cells,
    Floats,
    RowObserver,
    Tally,
    cells,
    clipped,
    fractions,
    kept,
    kept_by_identity,
    one_hot,
    rotations,
    seat_flags,
)
from cardrules.king import Direction
from cardrules.king._internals import SEATS, TRICKS, Priced, prices_in, suit_mask, terms_of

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


_ROTATIONS = rotations(SEATS)
_NO_CARDS = array("f", one_hot(len(DECK), None))
_ONE_CARD = [array("f", one_hot(len(DECK), card)) for card in range(len(DECK))]
_ONE_OFFER = [one_hot(OFFERS, offer) for offer in range(OFFERS)]
_NO_OFFER = one_hot(OFFERS, None)
_NO_AUCTION = one_hot(2 * SEATS + 2 * OFFERS + 1, None)
_NO_TERMS = one_hot(sum(_PARTS_FOR_TERMS.values()), None)
_FLAG = fractions(1)


class Encoder(RowObserver[king.View]):
    action_count = ACTIONS

    def __init__(self, config: king.Config) -> None:
        self._scales = scales_of(config)
        self.parts = sizes(SEATS) | (_PARTS_FOR_TERMS if self._scales.price else {})
        self._deals = len(config.schedule)
        self._played = Tally(_NO_PLAYS, _add_plays)
        self._standing = kept(self._standing_cells)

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

    def cells(self, view: king.View) -> tuple["Cells | Floats", ...]:
        me, contract, declared = view.seat or 0, view.contract, view.declaration
        from_me, settled = _ROTATIONS[me], declared or view.sale
        played, voids, led, _ = self._played.of(view)
        if view.start:
            played = [_with_earlier(own, view.start) for own in played]
        hand, trick = _NO_CARDS[:], [_NO_CARDS] * SEATS
        for card in view.hand:
            hand[card._index] = 1.0
        for play in view.trick:
            trick[play.seat - me] = _ONE_CARD[play.card._index]
        return (
            hand,
            *trick,
            *from_me(played),
            _voids(voids, me),
            _stage(
                led if view.trick else 0,
                declared.trump if declared else None,
                settled.direction if settled else None,
                contract,
                view.phase,
                view.to_act,
                view.first_seat,
                me,
            ),
            _tricks_won(from_me(view.tricks_won)),
            _taken(from_me(view.taken), contract),
            _auction(view, me) if view.bids or view.sale else _NO_AUCTION,
            self._standing(view.scores, view.deal_number, me),
            self._terms(view, me) if self._scales.price else b"",
        )

    def _standing_cells(self, scores: tuple[int, ...], deal_number: int, me: int) -> Cells:
        """``scores`` and ``deals_left``."""
        totals = clipped(_ROTATIONS[me](scores), self._scales.score * (deal_number + 1))
        return cells([*totals, 1 / (self._deals - deal_number)])

    def _terms(self, view: king.View, me: int) -> Cells:
        if view.contract is king.Contract.FESTA:
            return _NO_TERMS
        points = clipped(_ROTATIONS[me](view.points), self._scales.score)
        return _prices(view.contract, self._scales.price) + cells(points)


_Played: TypeAlias = tuple[list[Floats], tuple[int, ...], int, int]
"""By seat, the cards played and the mask of the suits not followed. Then the mask of the suit that
was last led, and the number of plays."""
_NO_PLAYS: _Played = [_NO_CARDS] * SEATS, (0,) * SEATS, 0, 0


def _with_earlier(own: Floats, start: king.Start) -> Floats:
    """Nobody is known to have played a card before a position, so each seat has a share in it."""
    cards = own[:]
    for card in start.played:
        cards[card._index] = 1 / SEATS
    return cards


def _add_plays(before: _Played, moves: tuple[king.Move, ...]) -> _Played:
    played, voids, led, count = before
    played = played.copy()
    for move in moves:
        if type(move) is king.Play:
            seat = move.seat
            cards = played[seat] = played[seat][:]
            cards[move.card._index] = 1.0
            if count % SEATS == 0:
                led = suit_mask(move.card.suit)
            elif suit_mask(move.card.suit) != led:
                voids = (*voids[:seat], voids[seat] | led, *voids[seat + 1 :])
            count += 1
    return played, voids, led, count


@functools.cache
def _suit_flags(cards: int) -> Cells:
    return cells([bool(cards & suit_mask(suit)) for suit in SUITS])


@kept
def _voids(voids: tuple[int, ...], me: int) -> Cells:
    return b"".join(map(_suit_flags, _ROTATIONS[me](voids)))


@kept
def _stage(
    led: int,
    trump: Suit | None,
    direction: Direction | None,
    contract: king.Contract | king.Terms,
    phase: king.Phase,
    to_act: tuple[int, ...],
    first_seat: int,
    me: int,
) -> Cells:
    """From ``led`` to ``first_seat``."""
    return (
        _suit_flags(led)
        + _suit_flags(suit_mask(trump))
        + _FLAG[direction is Direction.DOWN]
        + one_hot(len(CONTRACT_CODES), codes_of(contract)[0])
        + one_hot(len(PHASE_CODES), PHASE_CODES[phase])
        + seat_flags(to_act, SEATS, me)
        + one_hot(SEATS, (first_seat - me) % SEATS)
    )


@kept
def _tricks_won(counts: tuple[int, ...]) -> Cells:
    return cells([count / TRICKS for count in counts])


@kept
def _taken(counts: tuple[int, ...], contract: king.Contract | king.Terms) -> Cells:
    most = max(TRICKS, prices_in(contract).count)
    return cells([count / most for count in counts])


def _auction(view: king.View, me: int) -> Cells:
    """From ``passed`` to ``sold``."""
    counter = _ONE_OFFER[offer_number(view.counter)] if view.counter else _NO_OFFER
    sold = _FLAG[view.sale is not None]
    return _bids(view.bids, me) + _high_bid(view.high_bid, me) + counter + sold


@kept_by_identity
def _bids(bids: tuple[king.Bid | king.Pass, ...], me: int) -> Cells:
    """``passed``."""
    return seat_flags(tuple([bid.seat for bid in bids if type(bid) is king.Pass]), SEATS, me)


@kept_by_identity
def _high_bid(bid: king.Bid | None, me: int) -> Cells:
    """``high_bidder`` and ``high_bid``."""
    if bid is None:
        return one_hot(SEATS, None) + _NO_OFFER
    return one_hot(SEATS, (bid.seat - me) % SEATS) + _ONE_OFFER[offer_number(bid)]


@kept
def _prices(contract: king.Contract | king.Terms, over: int) -> Cells:
    """From ``card_prices`` to ``king_forced``."""
    prices, (_, hearts, king_forced) = prices_in(contract), codes_of(contract)
    return (
        cells(clipped((*prices.by_card, *prices.by_trick), over))
        + one_hot(len(king.Hearts), hearts)
        + cells([king_forced])
    )


def encoder(config: king.Config) -> Encoder:
    refuse_other_options(config, OPTIONS, "encoding")
    return Encoder(config)
