"""The events of an action, read from the states before and after it."""

from collections.abc import Iterator

from cardrules.king import _rules as rules
from cardrules.king._actions import (
    Abandon,
    Accept,
    Action,
    Bid,
    Counter,
    Declare,
    Pass,
    Play,
    Refuse,
    Timeout,
)
from cardrules.king._clock import move_on_timeout
from cardrules.king._events import (
    Abandoned,
    Accepted,
    AuctionEnded,
    BidMade,
    Countered,
    Declared,
    Event,
    MatchEnded,
    Passed,
    Played,
    Refused,
    Scored,
    TimedOut,
    TrickWon,
)
from cardrules.king._hand import deal_event
from cardrules.king._state import Phase, State


def events_of(before: State, action: Action, after: State) -> Iterator[Event]:
    if isinstance(action, Timeout):
        yield TimedOut(before.to_act[0])
        action = move_on_timeout(before)
    yield _own_event(before, action, after)
    if isinstance(action, Bid | Pass) and after.phase is not Phase.AUCTION:
        yield AuctionEnded(after.first_seat, after.high_bid.seat if after.high_bid else None)
    if isinstance(action, Play) and not after.trick:
        yield _trick_won(before, (*before.trick, action))
    if after._match is not before._match:
        yield Scored(after.results[-1], after.scores)
    if after.deal_number != before.deal_number:
        yield deal_event(after)
    if after.is_over:
        yield MatchEnded(after.scores, after.winners)


def _own_event(before: State, action: Action, after: State) -> Event:
    match action:
        case Play():
            return Played(action.seat, action.card)
        case Bid(seat, tricks, direction):
            equalled = before.high_bid is not None and before.high_bid.worth == action.worth
            return BidMade(seat, tricks, direction, equalled)
        case Pass(seat):
            return Passed(seat)
        case Counter(seat, tricks, direction):
            return Countered(seat, tricks, direction)
        case Accept(seat):
            assert after.sale is not None
            return Accepted(seat, after.sale)
        case Refuse(seat):
            return Refused(seat)
        case Declare(seat, direction, trump, lead):
            return Declared(seat, direction, trump, lead)
    assert isinstance(action, Abandon)
    return Abandoned()


def _trick_won(before: State, plays: tuple[Play, ...]) -> TrickWon:
    table, cards = before._deal.table, sum([play._mask for play in plays])
    winning = rules.winning_card(cards, plays[0]._suit, table.trumps)
    best = next(play for play in plays if play._bit == winning)
    number = rules.TRICKS - 1 - before._live.bit_count() // rules.SEATS
    return TrickWon(
        seat=best.seat,
        number=number,
        leader=plays[0].seat,
        cards=tuple([play.card for play in plays]),
        card=best.card,
        trumped=best._suit != plays[0]._suit,
        points=rules.gain(table.prices, cards, number),
    )
