"""What can happen in President."""

from enum import StrEnum
from typing import Self, TypeAlias, final

import attrs

from cardrules._core.cards import Card, Rank, cards_repr, hands_repr
from cardrules._core.events import PublicEvent, is_among, own_hand_only
from cardrules.president._result import Result, Title


class CloseReason(StrEnum):
    """Why a trick closed."""

    UNBEATEN = "unbeaten"
    """P8, P20: nobody is left to answer the top play."""
    FOUR = "four"
    """P12: four cards of one rank lie on top."""
    STRONGEST = "strongest"
    """P13: the strongest rank was played."""
    TIMEOUT = "timeout"
    """P22: quick mode's clock ran out."""
    RULE = "rule"
    """P30: a house rule closed it."""


@final
@attrs.frozen
class Dealt:
    """A round begins, under the normal order."""

    deal_number: int
    hands: tuple[tuple[Card, ...] | None, ...] = attrs.field(repr=hands_repr)
    """Before the exchange. A hand that the viewer may not see is ``None``."""
    hand_sizes: tuple[int, ...]
    opener: int
    """Who is to open. Where the opening card decides that after an exchange, the scum for now."""

    def for_seat(self, seat: int | None) -> Self:
        """The deal with only that seat's hand."""
        return attrs.evolve(self, hands=own_hand_only(self.hands, seat))


@final
@attrs.frozen
class Exchanged:
    """P17: cards go from one seat to another."""

    giver: int
    receiver: int
    count: int
    cards: tuple[Card, ...] | None = attrs.field(repr=cards_repr)
    """``None`` for all but the two seats."""
    forced: bool
    """True for the strongest cards, which the engine moves; false for those given back."""

    def for_seat(self, seat: int | None) -> Self:
        """Without the cards, unless ``seat`` gave or received them."""
        if is_among(seat, self.giver, self.receiver):
            return self
        return type(self)(self.giver, self.receiver, self.count, None, self.forced)


@final
@attrs.frozen(repr=False)
class Played(PublicEvent):
    """A seat put down cards."""

    seat: int
    cards: tuple[Card, ...]
    stand_ins: tuple[Card, ...] = ()
    """What its jokers stand for, as in :class:`Play`."""

    def __repr__(self) -> str:
        jokers = f", stand_ins={cards_repr(self.stand_ins)}" if self.stand_ins else ""
        return f"Played(seat={self.seat}, cards={cards_repr(self.cards)}{jokers})"


@final
@attrs.frozen
class Passed(PublicEvent):
    """A seat passed."""

    seat: int


@final
@attrs.frozen
class Bound(PublicEvent):
    """P11: the seat holds ``count`` or more of ``rank``, and must play that rank or pass."""

    seat: int
    rank: Rank | None
    """``None`` for jokers."""
    count: int


@final
@attrs.frozen
class Skipped(PublicEvent):
    """P11: the seat holds fewer than ``count`` of ``rank``, and loses its turn."""

    seat: int
    rank: Rank | None
    """``None`` for jokers."""
    count: int


@final
@attrs.frozen
class PassedOver(PublicEvent):
    """P30: a house rule took the seat's turn away. That shows nothing of its cards."""

    seat: int
    rule: str
    """The rule's name."""


@final
@attrs.frozen
class Revolution(PublicEvent):
    """P10, P30: a play turned the order."""

    seat: int
    in_force: bool
    """False for a counter-revolution, which restores the normal order."""
    for_trick: bool = False
    """Whether this turn is undone when the trick closes. No event says so then."""


@final
@attrs.frozen
class TrickClosed(PublicEvent):
    """The trick is cleared. The play that ends a round closes no trick."""

    winner: int
    """The seat that made the top play."""
    reason: CloseReason
    opener: int
    """Who opens next. In quick mode anyone may, and a timeout plays for this seat."""
    rule: str | None = None
    """The name of the first house rule that closed it, where the reason is ``rule``."""


@final
@attrs.frozen
class WentOut(PublicEvent):
    """A seat played its last card."""

    seat: int
    place: int
    """Its place in the round, from 0."""
    title: Title
    penalised: bool
    """P15, P30: it finished on a 2 or on another foul, and was sent down."""


@final
@attrs.frozen
class TimedOut(PublicEvent):
    """The clock ran out. What the engine did about it comes next."""

    seat: int | None
    """The seat that the engine acts for, or ``None`` when a quick trick closes."""


@final
@attrs.frozen
class Scored(PublicEvent):
    """A round ended."""

    result: Result
    totals: tuple[int, ...]


@final
@attrs.frozen
class Abandoned(PublicEvent):
    """The host gave up the match. :class:`MatchEnded` follows."""


@final
@attrs.frozen
class MatchEnded(PublicEvent):
    """The last round was scored, or the host sent ``end`` or ``abandon``."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


Event: TypeAlias = (
    Dealt
    | Exchanged
    | Played
    | Passed
    | Bound
    | Skipped
    | PassedOver
    | Revolution
    | TrickClosed
    | WentOut
    | TimedOut
    | Scored
    | Abandoned
    | MatchEnded
)
"""Anything that :func:`step` reports."""

Events: TypeAlias = list[Event] | None
"""Where the engine reports. ``apply`` passes ``None``, and so builds no events."""
