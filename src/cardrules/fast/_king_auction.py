"""K10 to K14 in compiled code: the order of steps from the first bid to the declaration."""

from cardrules.encoding import _king as ids
from cardrules.fast._jit import inlined
from cardrules.fast._king_position import (
    AUCTION,
    COUNTER,
    DECLARE,
    NO_OFFER,
    OFFER,
    PLAY,
    Position,
)
from cardrules.king._internals import _rules as rules


@inlined
def terms(offer: int) -> tuple[int, bool]:
    """An offer's tricks, and whether they are down."""
    down = offer >= rules.TRICKS
    return offer + 1 - rules.TRICKS * down, down


@inlined
def _worth(offer: int) -> int:
    tricks, down = terms(offer)
    return 0 if offer == NO_OFFER else rules.worth(tricks, down)


@inlined
def last_offer(p: Position) -> int:
    return p.high_bid if p.counter == NO_OFFER else p.counter


@inlined
def price(p: Position) -> int:
    """What the buyer of a sold festa pays."""
    return _worth(last_offer(p))


@inlined
def calls(p: Position) -> tuple[int, int]:
    """The legal moves before play: an id, and a mask whose bit 0 stands for that id."""
    if p.phase == AUCTION:
        return ids.PASS, 1 | (_bids(p) << (ids.BID - ids.PASS))
    if p.phase == DECLARE:
        return ids.DECLARE, _declarations(p)
    counters = _counters(p) if p.phase == OFFER else 0
    return ids.ACCEPT, 0b11 | (counters << (ids.COUNTER - ids.ACCEPT))


@inlined
def least_worth(p: Position) -> int:
    """The least that ``p.seat`` may bid."""
    return rules.least_worth(p.first_seat, p.passed, p.seat, _worth(p.high_bid))


@inlined
def _bids(p: Position) -> int:
    least, legal = least_worth(p), 0
    for offer in range(ids.OFFERS):
        tricks, down = terms(offer)
        if rules.within_limit(tricks, p.max_bid) and rules.worth(tricks, down) >= least:
            legal |= 1 << offer
    return legal


@inlined
def _counters(p: Position) -> int:
    high_tricks, high_down = terms(p.high_bid)
    legal = 0
    for offer in range(ids.OFFERS):
        tricks, down = terms(offer)
        differs = rules.is_other_offer(tricks, down, high_tricks, high_down)
        if differs and rules.within_limit(tricks, p.max_bid):
            legal |= 1 << offer
    return legal


@inlined
def _declarations(p: Position) -> int:
    legal = 0
    for way in range(ids.DOWN + 1):
        down = way == ids.DOWN
        kept = rules.keeps_direction(down, p.sold, p.down)
        if kept and rules.trumps_suffice(down, way < ids.NO_TRUMP, p.allow_no_trump):
            legal |= 0b1111 << (rules.SEATS * way)  # Any seat may be named to lead.
    return legal


@inlined
def speak(p: Position, move: int) -> None:
    """``p.seat`` makes a move before play."""
    if move == ids.PASS:
        p.passed |= 1 << p.seat
        _ask_next_bidder(p)
    elif move < ids.ACCEPT:
        p.high_bidder, p.high_bid = p.seat, move - ids.BID
        _ask_next_bidder(p)
    elif move == ids.ACCEPT:
        p.sold, p.down = True, terms(last_offer(p))[1]
        p.seat, p.phase = p.high_bidder, DECLARE
    elif move == ids.REFUSE:
        p.seat, p.phase = p.first_seat, DECLARE
    elif move < ids.DECLARE:
        p.counter = move - ids.COUNTER
        p.seat, p.phase = p.high_bidder, COUNTER
    else:
        way, lead = divmod(move - ids.DECLARE, rules.SEATS)
        p.kind += way
        p.down = way == ids.DOWN
        p.trumps = rules.suit_of(13 * way) if way < ids.NO_TRUMP else 0
        p.seat, p.phase = (p.seat + lead) % rules.SEATS, PLAY


@inlined
def _ask_next_bidder(p: Position) -> None:
    p.seat = rules.next_bidder(p.first_seat, p.passed, p.high_bidder, p.seat)
    if p.seat == rules.NOBODY:
        p.seat, p.phase = p.first_seat, DECLARE if p.high_bid == NO_OFFER else OFFER
