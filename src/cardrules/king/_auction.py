"""K10 to K14: the order of steps from the first bid to the declaration."""

import attrs

from cardrules._core.state import ONLY
from cardrules.king import _rules as rules
from cardrules.king._actions import Accept, Bid, Counter, Declare, Pass, Refuse
from cardrules.king._cards import suit_mask
from cardrules.king._events import (
    Accepted,
    AuctionEnded,
    BidMade,
    Countered,
    Declared,
    Events,
    Passed,
    Refused,
)
from cardrules.king._hand import begin_play
from cardrules.king._offer import Sale
from cardrules.king._state import Draft, Phase


def speak(
    draft: Draft, move: Bid | Pass | Accept | Refuse | Counter | Declare, events: Events
) -> Draft:
    deal = draft._deal
    draft._trail = (draft._trail, move)
    owner, high = deal.first_seat, deal.high_bid
    match move:
        case Bid(seat, tricks, direction):
            if events is not None:
                equalled = high is not None and high.worth == move.worth
                events.append(BidMade(seat, tricks, direction, equalled))
            draft._deal = attrs.evolve(deal, high_bid=move)
            _ask_next_bidder(draft, seat, events)
        case Pass(seat):
            if events is not None:
                events.append(Passed(seat))
            draft._deal = attrs.evolve(deal, passed=deal.passed | 1 << seat)
            _ask_next_bidder(draft, seat, events)
        case Counter(seat, tricks, direction):
            assert high is not None
            if events is not None:
                events.append(Countered(seat, tricks, direction))
            draft._deal = attrs.evolve(deal, counter=move)
            _ask(draft, high.seat, Phase.COUNTER)
        case Accept(seat):
            assert high is not None
            agreed = deal.counter or high
            sale = Sale(
                owner=owner, buyer=high.seat, tricks=agreed.tricks, direction=agreed.direction
            )
            if events is not None:
                events.append(Accepted(seat, sale))
            draft._deal = attrs.evolve(deal, sale=sale)
            _ask(draft, sale.buyer, Phase.DECLARE)
        case Refuse(seat):
            if events is not None:
                events.append(Refused(seat))
            _ask(draft, owner, Phase.DECLARE)
        case Declare(seat, direction, trump, lead):
            if events is not None:
                events.append(Declared(seat, direction, trump, lead))
            draft._deal = attrs.evolve(deal, declaration=move, trumps=suit_mask(trump))
            begin_play(draft, lead)
    return draft


def _ask(draft: Draft, seat: int, phase: Phase) -> None:
    draft.to_act = ONLY[seat]
    draft.phase = phase


def _ask_next_bidder(draft: Draft, seat: int, events: Events) -> None:
    owner, passed, high = draft._deal.first_seat, draft._deal.passed, draft._deal.high_bid
    bidder = rules.next_bidder(owner, passed, high.seat if high else rules.NOBODY, seat)
    if bidder != rules.NOBODY:
        _ask(draft, bidder, Phase.AUCTION)
        return
    if events is not None:
        events.append(AuctionEnded(owner, high.seat if high else None))
    _ask(draft, owner, Phase.OFFER if high else Phase.DECLARE)
