"""A hand of King as the kernels hold it. ``_records`` explains positions."""

from collections.abc import Sequence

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
    ones: int = 0
    """The cards dealt to seats 1 and 3: the low bit of each card's holder."""
    twos: int = 0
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
    config, terms = state.config, state._deal
    high, settled = terms.high_bid, terms.declaration or terms.sale
    p = Position(
        king_forced_on_hearts=config.king_forced_on_hearts,
        stop_early=config.stop_early,
        max_bid=config.max_bid,
        allow_no_trump=config.allow_no_trump,
        contract=terms.code,
        first_seat=terms.first_seat,
        live=state._live,
        phase=PHASE_CODES[state.phase],
        seat=state.to_act[0],
        table=state._table,
        led=state._led,
        tricks=state._tricks,
        taken=state._taken,
        passed=terms.passed,
        high_bidder=high.seat if high else rules.NOBODY,
        high_bid=offer_number(high) if high else NO_OFFER,
        counter=offer_number(terms.counter) if terms.counter else NO_OFFER,
        sold=terms.sale is not None,
        down=settled is not None and settled.direction is king.Direction.DOWN,
        trumps=terms.trumps,
    )
    deal(p, None, terms.dealt)
    return p


@inlined
def deal(p: Position, tables: object, hands: Sequence[int]) -> None:
    """Make each seat the holder of its cards, played or not."""
    p.ones, p.twos = hands[1] | hands[3], hands[2] | hands[3]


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
