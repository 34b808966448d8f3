"""The events that every game has, and the means to hide an event's cards from a seat.

Each game subclasses these, so that an event knows which game it belongs to.
"""

from typing import Generic, Self, TypeVar

import attrs

from cardrules._core.cards import Card
from cardrules._core.options import plain_int

R = TypeVar("R")


class PublicEvent:
    __slots__ = ()

    def for_seat(self, seat: int | None) -> Self:
        """The event itself: every seat, and a spectator, may know all of it."""
        return self


@attrs.frozen
class Scored(PublicEvent, Generic[R]):
    """A deal ended."""

    result: R
    totals: tuple[int, ...]
    """Each seat's total, with this deal's points."""


@attrs.frozen
class Abandoned(PublicEvent):
    """The host gave up the match. :class:`MatchEnded` follows."""


@attrs.frozen
class MatchEnded(PublicEvent):
    """The last deal was scored, or the host ended the match."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


def is_among(seat: int | None, *seats: int) -> bool:
    """Whether ``seat`` is one of ``seats``. ``True`` and ``1.0`` are nobody's seat."""
    return seat is not None and type(plain_int(seat)) is int and seat in seats


def own_hand_only(
    hands: tuple[tuple[Card, ...] | None, ...], seat: int | None
) -> tuple[tuple[Card, ...] | None, ...]:
    return tuple(hand if is_among(seat, holder) else None for holder, hand in enumerate(hands))
