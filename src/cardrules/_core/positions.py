"""Checking what a caller says of a match that is already under way."""

from collections.abc import Iterable

from cardrules._core.dealing import in_order, seed_or_drawn
from cardrules._core.errors import ConfigError, shown
from cardrules._core.log import Log
from cardrules._core.match import C, Match, R
from cardrules._core.numbers import checked_whole

MOST_CARRIED = 100_000
"""How far a total may lie beyond what the deals can give, as it may have been carried over."""
MOST_DEALS = 10**9


def match_at(
    config: C,
    seed: int | None,
    deal_number: int,
    scores: Iterable[int] | None,
    *,
    players: int,
    length: int | None,
    widest: int,
) -> Match[C, R]:
    """A match of which only the totals are known. One deal scores no more than ``widest``."""
    number = checked_whole("deal_number", deal_number, 0, min(length or MOST_DEALS, MOST_DEALS) - 1)
    most = MOST_CARRIED + widest * number
    totals = (
        (0,) * players if scores is None else one_a_seat("scores", scores, players, -most, most)
    )
    return Match(config, seed_or_drawn(seed), (), number, totals, Log())


def one_a_seat(
    name: str, numbers: Iterable[int], players: int, low: int, high: int
) -> tuple[int, ...]:
    given = tuple(numbers) if in_order(numbers) else ()
    if len(given) != players:
        raise ConfigError(
            f"{name} takes {players} numbers, one for each seat, not {shown(numbers)}."
        )
    return tuple(checked_whole(f"{name}[{i}]", each, low, high) for i, each in enumerate(given))


def checked_seats(name: str, seats: Iterable[int], players: int) -> tuple[int, ...]:
    """Seats in order, with none twice."""
    if not in_order(seats):
        raise ConfigError(f"{name} takes a list of seats, not {shown(seats)}.")
    given = tuple(checked_whole(f"{name}[{i}]", s, 0, players - 1) for i, s in enumerate(seats))
    for seat in set(given):
        if given.count(seat) > 1:
            raise ConfigError(f"{name} names seat {seat} twice.")
    return given
