"""A hand of King as the kernels hold it. ``_records`` explains positions."""

import attrs

from cardrules import king
from cardrules.encoding._king import PHASE_CODES, offer_number
from cardrules.fast._jit import inline_all, inlined
from cardrules.king import _rules as rules

inline_all(rules)

AUCTION, OFFER, COUNTER, DECLARE, PLAY, OVER = PHASE_CODES.values()
NO_OFFER = -1


@attrs.define(kw_only=True)
class Position:
    """Cards, suits and contracts are as in ``king._rules``, and offers as in ``encoding``."""

    king_forced_on_hearts: bool
    stop_early: bool
    max_bid: int
    allow_no_trump: bool
    contract: int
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
    table: int
    """The cards of the open trick."""
    led: int
    tricks: int
    """A nibble for each seat."""
    taken: int
    """A nibble for each seat."""
    passed: int
    high_bidder: int
    high_bid: int
    counter: int
    sold: bool
    down: bool
    """The direction, once it is bought or declared."""
    trumps: int
    luck: int = 0


def position_of(state: king.State) -> Position:
    """The current hand of a match that is not over."""
    config, deal = state.config, state._deal
    high, settled = deal.high_bid, deal.declaration or deal.sale
    return Position(
        king_forced_on_hearts=config.king_forced_on_hearts,
        stop_early=config.stop_early,
        max_bid=config.max_bid,
        allow_no_trump=config.allow_no_trump,
        contract=deal.code,
        first_seat=deal.first_seat,
        ones=deal.dealt[1] | deal.dealt[3],
        twos=deal.dealt[2] | deal.dealt[3],
        live=state._live,
        phase=PHASE_CODES[state.phase],
        seat=state.to_act[0],
        table=state._table,
        led=state._led,
        tricks=state._tricks,
        taken=state._taken,
        passed=deal.passed,
        high_bidder=high.seat if high else rules.NOBODY,
        high_bid=offer_number(high) if high else NO_OFFER,
        counter=offer_number(deal.counter) if deal.counter else NO_OFFER,
        sold=deal.sale is not None,
        down=settled is not None and settled.direction is king.Direction.DOWN,
        trumps=deal.trumps,
    )


@inlined
def dealt(p: Position, seat: int) -> int:
    """The cards that a seat began with."""
    return (p.ones ^ ((seat & 1) - 1)) & (p.twos ^ ((seat >> 1) - 1)) & rules.ALL_CARDS


@inlined
def hand(p: Position, seat: int) -> int:
    """The cards that a seat holds."""
    return dealt(p, seat) & p.live


@inlined
def holder(p: Position, card: int) -> int:
    """The seat that was dealt a card."""
    return ((p.ones >> card) & 1) | (((p.twos >> card) & 1) << 1)
