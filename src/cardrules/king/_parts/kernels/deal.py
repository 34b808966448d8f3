"""A hand of King in compiled code: the steps of ``_engine``, on the masks of ``_arithmetic``.

The duties and prices are looked up in ``tables``. A card's id is its bit.
"""

from typing import Any

import attrs
import numpy as np
from numpy import uint64

from cardrules._core.bits import count_bits, lowest_bit
from cardrules._core.cards import SUITS
from cardrules.fast._jit import inline_all, inlined
from cardrules.fast._kernels import NO_MOVE, Row
from cardrules.fast._rng import any_bit
from cardrules.king import _arithmetic as rules
from cardrules.king._arithmetic import (
    ALL_CARDS,
    NO_CARD,
    NOBODY,
    SEATS,
    TRICKS,
    least_worth,
    narrowed,
    next_bidder,
    payment,
    scoring_count,
    suit_of,
    trick_points,
    winning_card,
    worth,
)
from cardrules.king._contracts import has_trumps
from cardrules.king._offer import Direction
from cardrules.king._parts import action_ids as ids
from cardrules.king._parts.arrays import FESTA, PHASES
from cardrules.king._parts.heuristic import menu_in
from cardrules.king._parts.kernels import pool
from cardrules.king._parts.kernels.tables import Tables, first_kinds, page_of, row_of
from cardrules.king._parts.kernels.tables import tables_of as tables_of
from cardrules.king._parts.plays import voids_after, voids_in
from cardrules.king._round import NOTHING, Phase, Round
from cardrules.king._rulebook import playable
from cardrules.king._state import State

inline_all(rules)
inline_all(ids)
inlined(voids_after)

AUCTION, OFFER, COUNTER, DECLARE, PLAY, OVER, CHOOSE = range(len(PHASES))
NO_OFFER = -1
_SUIT_OF = np.array([suit_of(card) for card in range(NO_CARD)])


@attrs.define(kw_only=True)
class Position:
    """Each list has an entry for each seat. Offers are numbered as in ``action_ids``."""

    kind: int
    """The kind of hand, in the tables. It is the contract's first until the way to play it is
    settled, and 0 until there is a contract."""
    phase: int
    seat: int
    playable: int
    """The cards that ``seat`` may play. 0 outside play."""
    live: int
    """The cards that have not been played."""
    table: int
    """The cards of the open trick."""
    led: int
    trumps: int
    voids: int
    """As ``voids_after`` has them."""
    rng: int = 0
    hands: list[int]
    dealt: list[int]
    """The cards that a seat began with."""
    tricks_won: list[int]
    taken: list[int]
    points: list[int]
    """They are 0 until play begins."""

    first_seat: int
    max_bid: int
    allow_no_trump: bool
    allow_down: bool
    passed: int
    high_bidder: int
    high_bid: int
    counter: int
    sold: bool
    down: bool
    """The direction, once it is bought or declared."""

    choices: int
    """The options that ``seat`` may choose, as a mask. 0 in other phases."""
    left: int
    """The entries of the schedule that have not been chosen, as a mask. 0 in a fixed order."""
    shares: list[int]
    """Two for each seat: the positive and the negative contracts that it may still choose."""
    order: list[int]
    """The entry that each hand took, in a byte each."""


def position_of(state: State) -> Position:
    """The current hand of a match that is not over."""
    config, round = state.config, state._round
    _, _, high, counter, sale, declared = round.auction
    settled, seat = declared or sale, round.to_act[0]
    hands = [dealt & round.live for dealt in state._hands]
    return Position(
        kind=_kind_in(round),
        phase=PHASES.index(round.phase),
        seat=seat,
        playable=0 if round.pending else playable(round.duties, hands[seat]),
        live=round.live,
        table=round.table,
        led=round.led,
        trumps=round.rules.trumps,
        voids=voids_in(round),
        hands=hands,
        dealt=list(state._hands),
        tricks_won=list(round.tricks_won),
        taken=list(round.taken),
        points=list(NOTHING if round.pending else round.points),
        first_seat=round.first_seat,
        max_bid=config.max_bid,
        allow_no_trump=config.allow_no_trump,
        allow_down=config.allow_down,
        passed=round.auction.passed,
        high_bidder=high.seat if high else NOBODY,
        high_bid=ids.offer_number(high) if high else NO_OFFER,
        counter=ids.offer_number(counter) if counter else NO_OFFER,
        sold=sale is not None,
        down=settled is not None and settled.direction is Direction.DOWN,
        choices=menu_in(round).legal if round.phase is Phase.CHOOSE else 0,
        **pool.fields_of(round.pool.after(round.contract) if round.contract else round.pool),
    )


def _kind_in(round: Round) -> int:
    if round.contract is None:
        return 0
    first, declared = first_kinds(round.config)[round.contract], round.auction.declaration
    if has_trumps(round.contract) and not round.pending:
        return first + (*SUITS, None).index(round.rules.trump)
    return first + (ids.way_number(declared) if declared else 0)


@inlined
def kind_of(p: Position, tables: Tables) -> Any:
    return tables.kinds[uint64(p.kind)]  # Unsigned, so that it is not tested for < 0.


@inlined
def hand(p: Position) -> int:
    """The cards of the seat to act."""
    return p.hands[uint64(p.seat)]


@inlined
def begin_hand(p: Position, tables: Tables) -> None:
    """With a new ``kind``, ``first_seat`` and ``dealt``, await the first move (K22, K23)."""
    for seat in range(SEATS):
        p.hands[seat] = p.dealt[seat]
        p.tricks_won[seat] = p.taken[seat] = p.points[seat] = 0
    p.live, p.table, p.led, p.trumps, p.voids = ALL_CARDS, 0, 0, 0, 0
    p.passed, p.high_bidder, p.high_bid, p.counter = 0, NOBODY, NO_OFFER, NO_OFFER
    p.sold = p.down = False
    p.phase, p.seat = CHOOSE, p.first_seat
    p.choices = pool.choices(p, tables) if p.left else kind_of(p, tables).namings
    if not p.choices:
        _open_hand(p, tables)
    _find_playable(p, tables)


@inlined
def _open_hand(p: Position, tables: Tables) -> None:
    """The first seat leads, or puts its festa up for auction (K2)."""
    p.phase = PLAY
    if kind_of(p, tables).contract == FESTA:
        p.phase = AUCTION
        _ask_next_bidder(p)


@inlined
def redeal(p: Position, tables: Tables, owned: Row) -> None:
    for seat in range(SEATS):
        p.dealt[seat], p.hands[seat] = owned[seat], owned[seat] & p.live
    _find_playable(p, tables)


@inlined
def await_move(p: Position, tables: Tables) -> None:
    """Only one seat is ever to act."""


@inlined
def _moves(p: Position) -> tuple[int, int]:
    """The legal moves: an id, and a mask whose bit 0 stands for that id."""
    return (0, p.playable) if p.phase == PLAY else _calls(p)


@inlined
def next_move(p: Position, tables: Tables, after: int) -> int:
    first, moves = _moves(p)
    later = moves if after == NO_MOVE else moves & -2 << (after - first)
    return first + lowest_bit(later) if later else NO_MOVE


@inlined
def is_legal(p: Position, tables: Tables, move: int) -> bool:
    first, moves = _moves(p)
    return first <= move < first + 64 and (moves >> (move - first)) & 1 == 1


@inlined
def any_move(p: Position, tables: Tables) -> int:
    first, moves = _moves(p)
    return first + any_bit(p, moves)


@inlined
def step(p: Position, tables: Tables, move: int) -> None:
    if p.phase == PLAY:
        _play(p, tables, move)
    else:
        _call(p, tables, move)
    _find_playable(p, tables)


@inlined
def play_out(p: Position, tables: Tables) -> int:
    moves = 0
    while p.phase < PLAY or p.phase == CHOOSE:
        step(p, tables, any_move(p, tables))
        moves += 1
    while p.phase == PLAY:
        step(p, tables, any_bit(p, p.playable))
        moves += 1
    return moves


@inlined
def is_over(p: Position) -> bool:
    return p.phase == OVER


@inlined
def score(p: Position, tables: Tables, seat: int) -> int:
    return p.points[seat]


# A trick


@inlined
def _find_playable(p: Position, tables: Tables) -> None:
    """Each demand leaves the cards that meet it, and is passed over if none does (K20)."""
    cards = 0
    if p.phase == PLAY:
        kind, row, cards = kind_of(p, tables), NO_CARD, hand(p)
        if p.led and kind.reads_best:
            row = row_of(p.led, winning_card(p.table, p.led, p.trumps))
        elif p.led:  # Any card of the suit led will do, since no rule looks.
            row = lowest_bit(p.led)
        row += page_of(kind, ALL_CARDS ^ p.live ^ p.table)
        for number in range(kind.depth):
            cards = narrowed(cards, tables.demands[uint64(row), number])
    p.playable = cards


@inlined
def _play(p: Position, tables: Tables, card: int) -> None:
    """Put the card down. The next seat follows, or the fourth card ends the trick (K5)."""
    p.voids = voids_after(p.voids, p.seat, card, p.led)
    p.hands[uint64(p.seat)] ^= 1 << card
    p.live ^= 1 << card
    p.table |= 1 << card
    p.seat = (p.seat + 1) % SEATS
    if not p.led:
        p.led = _SUIT_OF[uint64(card)]
    elif count_bits(p.live) % SEATS == 0:
        _finish_trick(p, kind_of(p, tables))


@inlined
def _finish_trick(p: Position, kind: Any) -> None:
    """The winner takes what scores and leads, unless nothing is left to play for (K5, K8)."""
    best, winner = winning_card(p.table, p.led, p.trumps), 0
    for seat in range(SEATS):
        winner += seat * ((p.dealt[seat] >> best) & 1)
    number = TRICKS - 1 - count_bits(p.live) // SEATS
    scoring = scoring_count(kind, p.table, number)
    p.tricks_won[winner] += 1
    p.taken[winner] += scoring
    p.points[winner] += kind.each * scoring if kind.each else trick_points(kind, p.table, number)
    p.seat, p.table, p.led = winner, 0, 0
    if not p.live & kind.needed:
        p.phase = OVER


# Before play: the choice of contract, and a festa from the first bid to the declaration


@inlined
def _call(p: Position, tables: Tables, move: int) -> None:
    if move == ids.PASS:
        p.passed |= 1 << p.seat
        _ask_next_bidder(p)
    elif move < ids.ACCEPT:
        p.high_bidder, p.high_bid = p.seat, move - ids.BID
        _ask_next_bidder(p)
    elif move == ids.ACCEPT:
        p.sold, p.down = True, ids.tricks_and_down(last_offer(p))[1]
        p.seat, p.phase = p.high_bidder, DECLARE
    elif move == ids.REFUSE:
        p.seat, p.phase = p.first_seat, DECLARE
    elif move < ids.DECLARE:
        p.counter = move - ids.COUNTER
        p.seat, p.phase = p.high_bidder, COUNTER
    elif move >= ids.ACTIONS:
        _choose(p, tables, tables.options[move - ids.ACTIONS])
    else:
        way, lead = divmod(move - ids.DECLARE, SEATS)
        _declare(p, tables, way)
        p.seat, p.phase = (p.seat + lead) % SEATS, PLAY


@inlined
def _choose(p: Position, tables: Tables, option: Any) -> None:
    """The hand takes that contract, with any trumps (K22, K23)."""
    if p.left:
        p.kind = pool.take(p, tables, option)
    p.kind += option.way
    p.trumps, p.choices = option.trumps, 0
    _open_hand(p, tables)


@inlined
def _ask_next_bidder(p: Position) -> None:
    """With nobody left to ask, the owner answers the high bid, or else declares (K10, K12)."""
    p.seat = next_bidder(p.first_seat, p.passed, p.high_bidder, p.seat)
    if p.seat == NOBODY:
        p.seat, p.phase = p.first_seat, DECLARE if p.high_bid == NO_OFFER else OFFER


@inlined
def _declare(p: Position, tables: Tables, way: int) -> None:
    """The direction and any sale give each seat its points before the first trick (K15)."""
    p.kind += way
    p.down = way == ids.DOWN
    p.trumps = suit_of(13 * way) if way < ids.NO_TRUMP else 0
    price = _worth(last_offer(p)) if p.sold else 0
    for seat in range(SEATS):
        paid = payment(seat, p.first_seat, p.high_bidder, price)
        p.points[seat] = kind_of(p, tables).start + paid


@inlined
def last_offer(p: Position) -> int:
    return p.high_bid if p.counter == NO_OFFER else p.counter


@inlined
def _worth(offer: int) -> int:
    tricks, down = ids.tricks_and_down(offer)
    return 0 if offer == NO_OFFER else worth(tricks, down)


@inlined
def least_bid(p: Position) -> int:
    """The least that ``p.seat`` may bid, in points (K11)."""
    return least_worth(p.first_seat, p.passed, p.seat, _worth(p.high_bid))


@inlined
def _calls(p: Position) -> tuple[int, int]:
    """The legal calls: an id, and a mask whose bit 0 stands for that id (K9 to K14)."""
    if p.phase == CHOOSE:
        return ids.ACTIONS, p.choices
    if p.phase == AUCTION:
        return ids.PASS, 1 | _offers(p, least_bid(p)) << (ids.BID - ids.PASS)
    if p.phase == DECLARE:
        return ids.DECLARE, _declarations(p)
    counters = _offers(p, 0) & ~(1 << p.high_bid) if p.phase == OFFER else 0
    return ids.ACCEPT, 0b11 | counters << (ids.COUNTER - ids.ACCEPT)


@inlined
def _offers(p: Position, least: int) -> int:
    """The offers within ``max_bid`` that are worth at least so much (K9, K24)."""
    offers = 0
    for tricks in range(1, p.max_bid + 1):
        offers |= (worth(tricks, False) >= least) << ids.offer_of(tricks, False)
        offers |= (bool(p.allow_down) and worth(tricks, True) >= least) << ids.offer_of(
            tricks, True
        )
    return offers


@inlined
def _declarations(p: Position) -> int:
    """A buyer keeps the direction that it bought, and up needs trumps unless the options relent."""
    legal = 0
    for way in range(ids.DOWN + p.allow_down):
        keeps_direction = not p.sold or (way == ids.DOWN) == p.down
        if keeps_direction and (way != ids.NO_TRUMP or p.allow_no_trump):
            legal |= 0b1111 << (SEATS * way)  # Any seat may be named to lead.
    return legal
