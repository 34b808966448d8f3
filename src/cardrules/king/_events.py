"""What can happen in King."""

from typing import Self, TypeAlias, final

import attrs

from cardrules._core import events
from cardrules._core.cards import Card, Suit, cards_repr, hands_repr
from cardrules._core.events import PublicEvent, own_hand_only
from cardrules.king._actions import Choose, Declare
from cardrules.king._contracts import Contract, Terms
from cardrules.king._offer import Direction, Priced, Sale
from cardrules.king._scoring import Result


@final
@attrs.frozen(kw_only=True)
class Start:
    """How things stood when a :func:`position` was set up. Every seat knows all of it."""

    played: tuple[Card, ...] = attrs.field(repr=cards_repr)
    """The cards that were in no hand. Who played them is not known."""
    leader: int
    declaration: Declare | None
    sale: Sale | None
    taken: tuple[int, ...]
    """What each seat had taken. All 0 where that is not known."""
    choice: Choose | None = None
    """What the first seat had chosen, in a hand that has a choice."""


@final
@attrs.frozen
class Dealt:
    """A hand begins."""

    deal_number: int
    contract: Contract | Terms | None
    """``None`` where the first seat is yet to choose it."""
    dealer: int
    first_seat: int
    """The seat that leads a negative hand, or owns a festa."""
    hands: tuple[tuple[Card, ...] | None, ...] = attrs.field(repr=hands_repr)
    """A hand that the viewer may not see is ``None``."""
    start: Start | None = attrs.field(default=None, repr=False)
    """Set where the hand begins at a :func:`position`, which has its own leader."""

    def for_seat(self, seat: int | None) -> Self:
        """The deal with only that seat's hand."""
        return attrs.evolve(self, hands=own_hand_only(self.hands, seat))


@final
@attrs.frozen
class Chose(PublicEvent):
    """The first seat chose the contract, or named its trumps (K22, K23)."""

    seat: int
    contract: Contract | Terms
    trump: Suit | None


@final
@attrs.frozen
class BidMade(PublicEvent, Priced):
    """A seat took the high bid."""

    seat: int
    tricks: int
    direction: Direction
    equalled: bool
    """It used the right to equal (K11)."""


@final
@attrs.frozen
class Passed(PublicEvent):
    """A seat left the auction."""

    seat: int


@final
@attrs.frozen
class AuctionEnded(PublicEvent):
    """The owner now answers the high bid or, if there is none, declares."""

    owner: int
    high_bidder: int | None


@final
@attrs.frozen
class Countered(PublicEvent, Priced):
    """The owner asked for another offer."""

    seat: int
    tricks: int
    direction: Direction


@final
@attrs.frozen
class Accepted(PublicEvent):
    """The festa is sold, and the buyer declares."""

    seat: int
    sale: Sale


@final
@attrs.frozen
class Refused(PublicEvent):
    """There is no sale, and the owner declares."""

    seat: int


@final
@attrs.frozen
class Declared(PublicEvent):
    """The festa's contract is settled, and play begins."""

    seat: int
    direction: Direction
    trump: Suit | None
    lead: int


@final
@attrs.frozen
class Played(PublicEvent):
    """A seat played a card."""

    seat: int
    card: Card


@final
@attrs.frozen
class TrickWon(PublicEvent):
    """The fourth card fell."""

    seat: int
    number: int
    """Which trick of the hand, counted from 0."""
    leader: int
    cards: tuple[Card, ...] = attrs.field(repr=cards_repr)
    """In the order played, from the leader's."""
    card: Card
    """The card that won."""
    trumped: bool
    """Whether a trump took a lead of another suit."""
    points: int
    """What the trick adds to the winner's score: below 0 for a penalty."""


@final
@attrs.frozen
class TimedOut(PublicEvent):
    """The clock ran out. The move that the engine made for the seat comes next."""

    seat: int


@final
@attrs.frozen
class Scored(events.Scored[Result]):
    """A hand ended."""


@final
class Abandoned(events.Abandoned):
    __slots__ = ()


@final
class MatchEnded(events.MatchEnded):
    __slots__ = ()


Event: TypeAlias = (
    Dealt
    | Chose
    | BidMade
    | Passed
    | AuctionEnded
    | Countered
    | Accepted
    | Refused
    | Declared
    | Played
    | TrickWon
    | TimedOut
    | Scored
    | Abandoned
    | MatchEnded
)
"""Anything that :func:`step` reports."""
