"""K10 to K14: the order of steps from the first bid to the declaration."""

from cardrules._core.state import ONLY
from cardrules.king import _rules as rules
from cardrules.king._actions import Accept, Bid, Counter, Declare, Pass, Refuse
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
from cardrules.king._offer import Direction, Sale
from cardrules.king._scoring import scores_of
from cardrules.king._state import Auction, Draft, Phase


def speak(
    draft: Draft, move: Bid | Pass | Accept | Refuse | Counter | Declare, events: Events
) -> Draft:
    deal, auction = draft._deal, draft._deal.auction
    draft.history += (move,)
    owner, high = deal.first_seat, auction.high_bid
    match move:
        case Bid(seat, tricks, direction):
            if events is not None:
                equalled = high is not None and high.worth == move.worth
                events.append(BidMade(seat, tricks, direction, equalled))
            draft._deal = deal.after(
                Auction((*auction.bids, move), auction.passed, move), deal.table
            )
            _ask_next_bidder(draft, seat, events)
        case Pass(seat):
            if events is not None:
                events.append(Passed(seat))
            passed = auction.passed | 1 << seat
            draft._deal = deal.after(Auction((*auction.bids, move), passed, high), deal.table)
            _ask_next_bidder(draft, seat, events)
        case Counter(seat, tricks, direction):
            assert high is not None
            if events is not None:
                events.append(Countered(seat, tricks, direction))
            draft._deal = deal.after(auction._replace(counter=move), deal.table)
            _ask(draft, high.seat, Phase.COUNTER)
        case Accept(seat):
            assert high is not None
            agreed = auction.counter or high
            sale = Sale(
                owner=owner, buyer=high.seat, tricks=agreed.tricks, direction=agreed.direction
            )
            if events is not None:
                events.append(Accepted(seat, sale))
            draft._deal = deal.after(auction._replace(sale=sale), deal.table)
            _settle(draft, sale.direction)
            _ask(draft, sale.buyer, Phase.DECLARE)
        case Refuse(seat):
            if events is not None:
                events.append(Refused(seat))
            _ask(draft, owner, Phase.DECLARE)
        case Declare(seat, direction, trump, lead):
            if events is not None:
                events.append(Declared(seat, direction, trump, lead))
            table = deal.rulebook.table(deal.contract, direction, trump)
            draft._deal = deal.after(auction._replace(declaration=move), table)
            _settle(draft, direction)
            begin_play(draft, lead)
    return draft


def _settle(draft: Draft, direction: Direction) -> None:
    """K15: the direction and any sale give each seat its points before the first trick."""
    live, unfallen, tricks_won, taken, _ = draft._tally
    points = scores_of(draft._deal.contract, taken, direction, draft._deal.auction.sale)
    draft._tally = (live, unfallen, tricks_won, taken, points)


def _ask(draft: Draft, seat: int, phase: Phase) -> None:
    draft.to_act = ONLY[seat]
    draft.phase = phase


def _ask_next_bidder(draft: Draft, seat: int, events: Events) -> None:
    owner, auction = draft._deal.first_seat, draft._deal.auction
    high = auction.high_bid
    bidder = rules.next_bidder(owner, auction.passed, high.seat if high else rules.NOBODY, seat)
    if bidder != rules.NOBODY:
        _ask(draft, bidder, Phase.AUCTION)
        return
    if events is not None:
        events.append(AuctionEnded(owner, high.seat if high else None))
    _ask(draft, owner, Phase.OFFER if high else Phase.DECLARE)
