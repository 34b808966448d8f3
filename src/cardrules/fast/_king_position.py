"""A hand of King as the kernels hold it. ``_records`` explains positions."""

import attrs

from cardrules import king
from cardrules.encoding._king import PHASE_CODES, offer_number, way_number
from cardrules.fast._jit import inline_all, inlined
from cardrules.fast._king_tables import first_kinds
from cardrules.king._internals import Prices
from cardrules.king._internals import _rules as rules
from cardrules.king._rulebook import playable

inline_all(rules)

AUCTION, OFFER, COUNTER, DECLARE, PLAY, OVER = PHASE_CODES.values()
NO_OFFER = -1


@attrs.define(kw_only=True)
class Position:
    """Cards and suits are as in ``king._rules``, and offers as in ``encoding``."""

    max_bid: int
    allow_no_trump: bool
    kind: int
    """The kind of hand, in the tables. A festa has its first kind until it is declared."""
    first_seat: int
    ones: int
    """The cards dealt to seats 1 and 3: the low bit of each card's holder."""
    twos: int
    """The cards dealt to seats 2 and 3."""
    live: int
    """The cards that have not been played."""
    phase: int
    """``OVER`` once this hand has ended."""
    seat: int
    """The seat to act."""
    playable: int
    """The cards that it may play. 0 outside play."""
    table: int
    """The cards of the open trick."""
    led: int
    tricks: int
    """A byte for each seat."""
    taken: int
    """A byte for each seat."""
    low_points: int
    """The points of seats 0 and 1, in 32 bits each. Kept only where ``taken`` cannot tell them."""
    high_points: int
    passed: int
    high_bidder: int
    high_bid: int
    counter: int
    sold: bool
    down: bool
    """The direction, once it is bought or declared."""
    trumps: int
    rng: int = 0


def position_of(state: king.State) -> Position:
    """The current hand of a match that is not over."""
    config, deal, dealt = state.config, state._round, state._hands
    _, _, high, counter, sale, declared = deal.auction
    settled = declared or sale
    tricks_won, taken, points = deal.tricks_won, deal.taken, deal.points
    if deal.rules.prices.each:
        points = (0,) * rules.SEATS
    return Position(
        max_bid=config.max_bid,
        allow_no_trump=config.allow_no_trump,
        kind=first_kinds(config)[deal.contract] + (way_number(declared) if declared else 0),
        first_seat=deal.first_seat,
        ones=dealt[1] | dealt[3],
        twos=dealt[2] | dealt[3],
        live=deal.live,
        phase=PHASE_CODES[state.phase],
        seat=state.to_act[0],
        playable=0 if deal.pending else playable(deal.duties, dealt[deal.turn] & deal.live),
        table=deal.table,
        led=deal.led,
        tricks=int.from_bytes(tricks_won, "little"),
        taken=int.from_bytes(taken, "little"),
        low_points=points[0] + (points[1] << 32),
        high_points=points[2] + (points[3] << 32),
        passed=deal.auction.passed,
        high_bidder=high.seat if high else rules.NOBODY,
        high_bid=offer_number(high) if high else NO_OFFER,
        counter=offer_number(counter) if counter else NO_OFFER,
        sold=sale is not None,
        down=settled is not None and settled.direction is king.Direction.DOWN,
        trumps=deal.rules.trumps,
    )


@inlined
def count_of(tally: int, seat: int) -> int:
    return (tally >> (8 * seat)) & 255


@inlined
def add_points(p: Position, seat: int, points: int) -> None:
    shifted = points << (32 * (seat & 1))
    p.low_points += shifted * (seat < 2)
    p.high_points += shifted * (seat >= 2)


@inlined
def points_of(p: Position, prices: Prices, seat: int) -> int:
    """A seat's points so far, before any sale."""
    if prices.each:
        return prices.start + prices.each * count_of(p.taken, seat)
    both = (p.high_points if seat >= 2 else p.low_points) + (1 << 31)
    return both >> 32 if seat & 1 else (both & 0xFFFFFFFF) - (1 << 31)


@inlined
def dealt(p: Position, seat: int) -> int:
    """The cards that a seat began with."""
    return (p.ones ^ ((seat & 1) - 1)) & (p.twos ^ ((seat >> 1) - 1)) & rules.ALL_CARDS


@inlined
def hand(p: Position, seat: int) -> int:
    """The cards that a seat holds."""
    return dealt(p, seat) & p.live


@inlined
def hands_from(p: Position, seat: int) -> tuple[int, int, int, int]:
    """The four hands, clockwise from a seat's: ``seat`` is subtracted from every card's holder."""
    odd = -(seat & 1)
    ones, twos = p.ones ^ odd, p.twos ^ -(seat >> 1) ^ (odd & ~p.ones)
    near, far = p.live & ~twos, p.live & twos
    return near & ~ones, near & ones, far & ~ones, far & ones


@inlined
def holder(p: Position, card: int) -> int:
    """The seat that was dealt a card."""
    return ((p.ones >> card) & 1) | (((p.twos >> card) & 1) << 1)
