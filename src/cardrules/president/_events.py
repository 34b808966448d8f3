"""What can happen in President, and how a round can end."""

from enum import StrEnum
from typing import Self, TypeAlias, final

import attrs

from cardrules._core import events
from cardrules._core.cards import Card, Rank, cards_repr, hands_repr
from cardrules._core.events import PublicEvent, is_among, own_hand_only


class Title(StrEnum):
    """What a place is called (P16). Two or three players have no vices."""

    PRESIDENT = "president"
    VICE_PRESIDENT = "vice_president"
    NEUTRAL = "neutral"
    VICE_SCUM = "vice_scum"
    SCUM = "scum"


@final
@attrs.frozen
class Result:
    """One finished round."""

    deal_number: int
    """Which round, counted from 0."""
    ranking: tuple[int, ...]
    """The seats from first to last."""
    titles: tuple[Title, ...]
    """Each seat's title."""
    scores: tuple[int, ...]
    """Each seat's points."""
    penalised: tuple[int, ...]
    """The seats that were sent down for a foul or by a fall, in the order that they did so."""


def title_of(players: int, place: int) -> Title:
    """The title for a place counted from 0."""
    from_bottom, titled = players - 1 - place, min(players // 2, 2)
    if place < titled:
        return (Title.PRESIDENT, Title.VICE_PRESIDENT)[place]
    if from_bottom < titled:
        return (Title.SCUM, Title.VICE_SCUM)[from_bottom]
    return Title.NEUTRAL


def titles_in(ranking: tuple[int, ...]) -> tuple[Title, ...]:
    """Each seat's title."""
    return tuple([title_of(len(ranking), ranking.index(seat)) for seat in range(len(ranking))])


class CloseReason(StrEnum):
    """Why a trick closed."""

    UNBEATEN = "unbeaten"
    """Nobody is left to answer the top play (P8, P20)."""
    FOUR = "four"
    """Four cards of one rank lie on top (P12)."""
    STRONGEST = "strongest"
    """The strongest rank was played (P13)."""
    TIMEOUT = "timeout"
    """Quick mode's clock ran out (P22)."""
    RULE = "rule"
    """A house rule closed it (P30)."""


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
    """Cards go from one seat to another (P17)."""

    giver: int
    receiver: int
    count: int
    cards: tuple[Card, ...] | None = attrs.field(repr=cards_repr)
    """``None`` for all but the two seats."""
    forced: bool
    """True for the lower seat's strongest cards. False for those given back, chosen or not."""

    def for_seat(self, seat: int | None) -> Self:
        """Without the cards, unless ``seat`` gave or received them."""
        return self if is_among(seat, self.giver, self.receiver) else self._with(None)

    def _with(self, cards: tuple[Card, ...] | None) -> Self:
        return type(self)(self.giver, self.receiver, self.count, cards, self.forced)


@final
@attrs.frozen
class HandedOn:
    """After its play, a seat handed a card to the next that holds any (P38)."""

    giver: int
    receiver: int
    cards: tuple[Card, ...] | None = attrs.field(repr=cards_repr)
    """The one card, or ``None`` for all but the two seats."""

    def for_seat(self, seat: int | None) -> Self:
        """Without the card, unless ``seat`` gave or received it."""
        return self if is_among(seat, self.giver, self.receiver) else self._with(None)

    def _with(self, cards: tuple[Card, ...] | None) -> Self:
        return type(self)(self.giver, self.receiver, cards)


@final
@attrs.frozen
class Discarded(PublicEvent):
    """After its play, a seat threw a card away in sight of all (P38)."""

    seat: int
    cards: tuple[Card, ...] = attrs.field(repr=cards_repr)
    """The one card."""


@final
@attrs.frozen
class DirectionChanged(PublicEvent):
    """A play turned the direction of play round (P37)."""

    seat: int
    clockwise: bool
    """The direction from now on."""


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
    """The seat holds ``count`` or more of ``rank``, and must play that rank or pass (P11)."""

    seat: int
    rank: Rank | None
    """``None`` for jokers."""
    count: int


@final
@attrs.frozen
class Skipped(PublicEvent):
    """The seat holds fewer than ``count`` of ``rank``, and loses its turn (P11)."""

    seat: int
    rank: Rank | None
    """``None`` for jokers."""
    count: int


@final
@attrs.frozen
class PassedOver(PublicEvent):
    """A house rule took the seat's turn away (P30). That shows nothing of its cards."""

    seat: int
    rule: str
    """The rule's name."""


@final
@attrs.frozen
class Revolution(PublicEvent):
    """A play turned the order (P10, P30)."""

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
    """A seat has no cards left, and takes its place."""

    seat: int
    place: int
    """Its place in the round, from 0."""
    title: Title
    penalised: bool
    """It finished on a 2 or on another foul, and was sent down (P15, P30). Or it fell."""
    forfeited: int = attrs.field(default=0, repr=False)
    """How many cards it still held, which leave play unseen. Only a president that fell has any."""


@final
@attrs.frozen
class TimedOut(PublicEvent):
    """The clock ran out. What the engine did about it comes next."""

    seat: int | None
    """The seat that the engine acts for, or ``None`` when a quick trick closes."""


@final
@attrs.frozen
class Scored(events.Scored[Result]):
    """A round ended."""


@final
class Abandoned(events.Abandoned):
    __slots__ = ()


@final
class MatchEnded(events.MatchEnded):
    __slots__ = ()


Event: TypeAlias = (
    Dealt
    | Exchanged
    | Played
    | Passed
    | Bound
    | Skipped
    | PassedOver
    | Revolution
    | DirectionChanged
    | HandedOn
    | Discarded
    | TrickClosed
    | WentOut
    | TimedOut
    | Scored
    | Abandoned
    | MatchEnded
)
"""Anything that :func:`step` reports."""
