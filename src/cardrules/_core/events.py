"""What the games' events have in common."""

from typing import Self

from cardrules._core.cards import Card
from cardrules._core.numbers import plain_int


class PublicEvent:
    __slots__ = ()

    def for_seat(self, seat: int | None) -> Self:
        """The event itself: every seat, and a spectator, may know all of it."""
        return self


def is_among(seat: int | None, *seats: int) -> bool:
    """Whether ``seat`` is one of ``seats``. ``True`` and ``1.0`` are nobody's seat."""
    return seat is not None and type(plain_int(seat)) is int and seat in seats


def own_hand_only(
    hands: tuple[tuple[Card, ...] | None, ...], seat: int | None
) -> tuple[tuple[Card, ...] | None, ...]:
    return tuple(hand if is_among(seat, holder) else None for holder, hand in enumerate(hands))
