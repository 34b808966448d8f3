"""A hand of King, as everyone sees it. All that a seat alone knows is the cards it was dealt."""

from __future__ import annotations

from collections.abc import Hashable
from enum import StrEnum
from typing import NamedTuple, TypeAlias

import attrs

from cardrules._core.engine import BaseRound, Decision
from cardrules._core.match import Standing
from cardrules._core.pack import NO_CARDS, CardSet, size, without
from cardrules.king._actions import Bid, Counter, Declare, Move, Pass, Play
from cardrules.king._arithmetic import (
    NO_CARD,
    NOBODY,
    SEATS,
    TRICKS,
    least_worth,
    next_bidder,
    suits_in,
)
from cardrules.king._choosing import Pool
from cardrules.king._config import Config, dealer_in, first_seat_in
from cardrules.king._contracts import Contract, Terms
from cardrules.king._events import Start
from cardrules.king._offer import Sale
from cardrules.king._pack import PACK
from cardrules.king._rulebook import Duties, HandRules, Rulebook
from cardrules.king._scoring import Result

Counts: TypeAlias = tuple[int, ...]
"""A number for each seat."""
NOTHING: Counts = (0,) * SEATS


class Phase(StrEnum):
    """What a match is waiting for."""

    AUCTION = "auction"
    OFFER = "offer"
    """The owner answers the high bid."""
    COUNTER = "counter"
    """The high bidder answers the owner's counter."""
    DECLARE = "declare"
    PLAY = "play"
    OVER = "over"
    CHOOSE = "choose"
    """Before all else, the first seat chooses the contract or names its trumps."""


class Auction(NamedTuple):
    """How a festa has been bargained for so far. Empty in any other hand."""

    owner: int
    bids: tuple[Bid | Pass, ...] = ()
    high_bid: Bid | None = None
    counter: Counter | None = None
    sale: Sale | None = None
    declaration: Declare | None = None

    @property
    def passed(self) -> int:
        """The seats that have left the auction, as ``_arithmetic`` takes them."""
        return sum([1 << call.seat for call in self.bids if isinstance(call, Pass)])

    def bidder_after(self, seat: int) -> int | None:
        """Who speaks next, or ``None`` once the auction has ended (K10)."""
        high_bidder = self.high_bid.seat if self.high_bid else NOBODY
        bidder = next_bidder(self.owner, self.passed, high_bidder, seat)
        return None if bidder == NOBODY else bidder

    def is_high_bid(self, offer: Bid | Counter) -> bool:
        """Whether an offer has the high bid's own tricks and direction."""
        high = self.high_bid
        return high is not None and (offer.tricks, offer.direction) == (high.tricks, high.direction)

    def least_worth(self, seat: int) -> int:
        """The least that a seat may bid, in points (K11)."""
        return least_worth(
            self.owner, self.passed, seat, self.high_bid.worth if self.high_bid else 0
        )


@attrs.define(eq=False)
class Round(BaseRound[Config, Result, Decision[Phase]]):
    rulebook: Rulebook
    earlier: tuple[Contract | Terms, ...]
    """In a free order, the contract of each hand before this one. Otherwise it is empty."""
    contract: Contract | Terms | None
    """``None`` until it is chosen."""
    dealer: int
    first_seat: int
    start: Start | None
    """Set where the hand is played from a position."""

    auction: Auction
    rules: HandRules
    """Those of the contract, with its trumps or its direction. Until then, a stand-in."""

    live: CardSet
    """The cards that have not been played."""
    suits_seen: int
    """The suits of the finished tricks, as ``suits_in`` gives them."""
    seat_to_play: int = 0
    duties: Duties = ()
    """What the rules demand of that seat."""
    trick: tuple[Play, ...] = ()
    table: CardSet = NO_CARDS
    """The cards of the open trick."""
    led: CardSet = NO_CARDS
    """All the cards of the suit led."""
    best: int = NO_CARD
    """The place in the deck of the card that is winning the trick."""

    tricks_won: Counts = NOTHING
    taken: Counts = NOTHING
    points: Counts = NOTHING
    history: tuple[Move, ...] = ()

    @staticmethod
    def as_dealt(
        rulebook: Rulebook,
        standing: Standing[Config, Result],
        earlier: tuple[Contract | Terms, ...],
        start: Start | None = None,
    ) -> Round:
        config, number = standing.config, standing.deal_number
        first, gone = first_seat_in(config, number), _gone_before(start)
        contract = None if config.free_order else config.schedule[number]
        return Round(
            standing=standing,
            pending=(),
            is_over=False,
            rulebook=rulebook,
            earlier=earlier,
            contract=contract,
            dealer=dealer_in(config, number),
            first_seat=first,
            start=start,
            auction=Auction(owner=first),
            rules=rulebook.for_hand(contract or Contract.FESTA, None, None),
            live=without(PACK.whole, gone),
            suits_seen=suits_in(gone),
        )

    @property
    def config(self) -> Config:
        return self.standing.config

    @property
    def phase(self) -> Phase:
        if self.is_over:
            return Phase.OVER
        return self.pending[0].phase if self.pending else Phase.PLAY

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.pending:
            return (self.pending[0].seat,)
        return () if self.is_over else (self.seat_to_play,)

    @property
    def pool(self) -> Pool:
        """The contracts as this hand began, in a free order."""
        return Pool(self.config, self.earlier)

    @property
    def choices(self) -> tuple[Contract | Terms, ...]:
        """What the first seat may choose. In a fixed order it only names this hand's trumps."""
        return (self.contract,) if self.contract else self.pool.choices

    @property
    def remaining(self) -> tuple[Contract | Terms, ...]:
        if not self.config.free_order:
            return self.config.schedule[self.standing.deal_number + 1 :]
        return (self.pool.after(self.contract) if self.contract else self.pool).remaining

    @property
    def trick_number(self) -> int:
        """Of the open trick, or else of the next, counted from 0."""
        return TRICKS - (size(self.live) + len(self.trick)) // SEATS

    @property
    def first_live(self) -> CardSet:
        """The cards that were in the hands as the history began."""
        return without(PACK.whole, _gone_before(self.start))

    def cards_left(self, seat: int) -> int:
        has_played = bool(self.trick) and (seat - self.trick[0].seat) % SEATS < len(self.trick)
        return TRICKS - self.trick_number - has_played

    def key(self) -> Hashable:
        return self.earlier, self.start, self.history, self.is_over


def _gone_before(start: Start | None) -> CardSet:
    return PACK.set_of(start.played) if start else NO_CARDS
