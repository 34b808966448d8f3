"""What a festa is bought and sold for."""

from enum import StrEnum
from typing import Literal, TypeAlias, final

import attrs

from cardrules._core.actions import as_seat, whole_field
from cardrules._core.errors import FormatError, shown
from cardrules._core.options import member
from cardrules.king._arithmetic import worth


class Direction(StrEnum):
    """Whether a festa is played to take tricks or to avoid them."""

    UP = "up"
    DOWN = "down"


DirectionLike: TypeAlias = Direction | Literal["up", "down"]


def as_direction(direction: DirectionLike) -> Direction:
    return member(Direction, direction, "direction", FormatError)


def as_tricks(tricks: int) -> int:
    number = whole_field("tricks", tricks)
    if number < 1:
        raise FormatError(f"An offer names 1 trick or more, not {shown(number)}.")
    return number


class Priced:
    """An offer: ``tricks`` in a ``direction``."""

    __slots__ = ()
    tricks: int
    direction: Direction

    @property
    def worth(self) -> int:
        """The offer in points, 25 a trick up and 75 a trick down (K9)."""
        return worth(self.tricks, self.direction is Direction.DOWN)


@final
@attrs.frozen(kw_only=True)
class Sale(Priced):
    """An accepted offer: the buyer declares, and pays its worth to the owner."""

    owner: int = attrs.field(converter=as_seat)
    buyer: int = attrs.field(converter=as_seat)
    tricks: int = attrs.field(converter=as_tricks)
    direction: Direction = attrs.field(converter=as_direction)
