"""The part of a state that changes only between deals, and how a caller may describe it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Protocol, Self, TypeVar

import attrs

from cardrules._core.cards import DECK, Card
from cardrules._core.containers import Log
from cardrules._core.dealing import (
    DealLike,
    Hands,
    in_order,
    read_deals,
    seed_or_drawn,
    seeded_hands,
)
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole

MOST_CARRIED = 100_000
"""How far a total may lie beyond what the deals can give, as it may have been carried over."""
MOST_DEALS = 10**9


class NumberedResult(Protocol):
    @property
    def deal_number(self) -> int: ...
    @property
    def scores(self) -> tuple[int, ...]: ...


C = TypeVar("C")
R = TypeVar("R", bound=NumberedResult)


@attrs.frozen
class Standing(Generic[C, R]):
    """What everyone knows of a match."""

    config: C
    deal_number: int
    scores: tuple[int, ...]
    last_result: R | None


@attrs.frozen
class Match(Generic[C, R]):
    """A match with its secrets, which are the seed and the fixed deals."""

    config: C
    seed: int = attrs.field(repr=False)
    deals: tuple[Hands, ...] = attrs.field(repr=False)
    deal_number: int
    scores: tuple[int, ...]
    results: Log[R]

    @classmethod
    def start(
        cls,
        config: C,
        seed: int | None,
        deals: Iterable[DealLike],
        *,
        players: int,
        length: int | None,
        check: Callable[[C, Hands, int, str], None],
    ) -> Self:
        """``check(config, hands, deal_number, name)`` refuses a deal that the game cannot play."""
        fixed = read_deals(deals)
        for number, hands in enumerate(fixed):
            check(config, hands, number, f"deals[{number}]")
        return cls(config, seed_or_drawn(seed), fixed[:length], 0, (0,) * players, Log())

    @classmethod
    def behind(cls, standing: Standing[C, R], seed: int) -> Self:
        """A match of which only the standing is known. Its later deals come from ``seed``."""
        results: Log[R] = Log([standing.last_result] if standing.last_result else [])
        return cls(standing.config, seed, (), standing.deal_number, standing.scores, results)

    @property
    def standing(self) -> Standing[C, R]:
        return Standing(self.config, self.deal_number, self.scores, self.results.last)

    def hands(self, deck: Sequence[Card] = DECK, hand_size: int | None = None) -> Hands:
        if self.deal_number < len(self.deals):
            return self.deals[self.deal_number]
        return seeded_hands(self.seed, self.deal_number, len(self.scores), deck, hand_size)

    def scored(self, result: R, *, is_last: bool) -> Match[C, R]:
        """The match once this deal has ended: on to the next deal, if there is one."""
        totals = tuple([a + b for a, b in zip(self.scores, result.scores, strict=True)])
        number = self.deal_number if is_last else self.deal_number + 1
        results = self.results.appended(result)
        return Match(self.config, self.seed, self.deals, number, totals, results)


def leaders(scores: tuple[int, ...]) -> tuple[int, ...]:
    """The seats with the highest total, who share the win (K4, P16)."""
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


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
