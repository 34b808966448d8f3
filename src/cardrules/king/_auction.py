"""K10 to K14: the order of steps from the first bid to the declaration."""

from cardrules._core.state import ONLY
from cardrules.king import _rules as rules
from cardrules.king._actions import Accept, Bid, Counter, Declare, Pass, Refuse
from cardrules.king._hand import begin_play
from cardrules.king._offer import Direction, Sale
from cardrules.king._scoring import scores_of
from cardrules.king._state import Auction, Draft, Phase


def speak(draft: Draft, move: Bid | Pass | Accept | Refuse | Counter | Declare) -> Draft:
    deal, auction = draft._deal, draft._deal.auction
    draft._closed += (move,)
    owner, high = deal.first_seat, auction.high_bid
    match move:
        case Bid(seat):
            draft._deal = deal.after(
                Auction((*auction.bids, move), auction.passed, move), deal.table
            )
            _ask_next_bidder(draft, seat)
        case Pass(seat):
            passed = auction.passed | 1 << seat
            draft._deal = deal.after(Auction((*auction.bids, move), passed, high), deal.table)
            _ask_next_bidder(draft, seat)
        case Counter():
            assert high is not None
            draft._deal = deal.after(auction._replace(counter=move), deal.table)
            _ask(draft, high.seat, Phase.COUNTER)
        case Accept():
            assert high is not None
            agreed = auction.counter or high
            sale = Sale(
                owner=owner, buyer=high.seat, tricks=agreed.tricks, direction=agreed.direction
            )
            draft._deal = deal.after(auction._replace(sale=sale), deal.table)
            _settle(draft, sale.direction)
            _ask(draft, sale.buyer, Phase.DECLARE)
        case Refuse():
            _ask(draft, owner, Phase.DECLARE)
        case Declare(_, direction, trump, lead):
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


def _ask_next_bidder(draft: Draft, seat: int) -> None:
    owner, auction = draft._deal.first_seat, draft._deal.auction
    high = auction.high_bid
    bidder = rules.next_bidder(owner, auction.passed, high.seat if high else rules.NOBODY, seat)
    if bidder != rules.NOBODY:
        _ask(draft, bidder, Phase.AUCTION)
    else:
        _ask(draft, owner, Phase.OFFER if high else Phase.DECLARE)
