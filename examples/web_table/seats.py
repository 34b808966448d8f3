"""Who sits where. Each function returns new seats, for the room to store before it keeps them."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from cardrules import lobby

from . import limits
from .words import Refused

FREE = ""


class Seat(NamedTuple):
    name: str
    token_hash: str | None
    """``None`` for a bot, and ``FREE`` where a bot plays only until somebody sits down."""
    arrival: int = 0
    """Higher for whoever sat down later."""

    def presence(self, is_connected: bool, seconds_away: float) -> str:
        if not self.token_hash:
            return "free" if self.token_hash == FREE else "bot"
        if is_connected:
            return "here"
        return "stand_in" if seconds_away > limits.AWAY_SECONDS else "away"


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def with_newcomer(
    seats: Sequence[Seat], players: int, newcomer: Seat, instead_of: str | None
) -> list[Seat]:
    """In the seat that the host names, or a free or empty one: their own, if it has their name."""
    key = lobby.name_key(newcomer.name)
    namesakes = [n for n, seat in enumerate(seats) if lobby.name_key(seat.name) == key]
    free = [n for n, seat in enumerate(seats) if seat.token_hash == FREE]
    free += range(len(seats), players)
    if instead_of is not None:
        free = [n for n, seat in enumerate(seats) if seat.name == instead_of]
    if not free:
        raise Refused("no_seat_free")
    if (number := (namesakes or free)[0]) not in free:
        raise Refused("name_taken")
    return [*seats[:number], newcomer, *seats[number + 1 :]]


def without(seats: Sequence[Seat], name: str, *, started: bool) -> list[Seat]:
    """Before the deal the others move up. After it, the seat keeps its cards and its score."""
    if not any(seat.name == name and seat.token_hash != FREE for seat in seats):
        raise Refused("nobody_there")
    freed = [Seat(name, FREE) if seat.name == name else seat for seat in seats]
    return freed if started else people(freed)


def with_bots(seats: Sequence[Seat], players: int) -> list[Seat]:
    return [*seats, *(Seat(f"Bot {number + 1}", None) for number in range(len(seats), players))]


def people(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.token_hash]
