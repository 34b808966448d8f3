"""The part of a state that changes only between deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Protocol, Self, TypeVar

import attrs

from cardrules._core.cards import DECK, Card
from cardrules._core.dealing import DealLike, Hands, read_deals, seed_or_drawn, seeded_hands
from cardrules._core.log import Log


class NumberedResult(Protocol):
    @property
    def deal_number(self) -> int: ...
    @property
    def scores(self) -> tuple[int, ...]: ...


C = TypeVar("C")
R = TypeVar("R", bound=NumberedResult)


@attrs.frozen
class Match(Generic[C, R]):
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
    def unknown(cls, config: C, deal_number: int, scores: tuple[int, ...]) -> Self:
        """A match as far as a view shows it. Its later deals mean nothing."""
        return cls(config, 0, (), deal_number, scores, Log())

    def hands(self, deck: Sequence[Card] = DECK) -> Hands:
        if self.deal_number < len(self.deals):
            return self.deals[self.deal_number]
        return seeded_hands(self.seed, self.deal_number, len(self.scores), deck)

    def reseeded(self, seed: int) -> Match[C, R]:
        return Match(self.config, seed, self.deals, self.deal_number, self.scores, self.results)

    def scored(self, result: R, *, is_last: bool) -> Match[C, R]:
        """The match once this deal has ended: on to the next deal, if there is one."""
        totals = tuple([a + b for a, b in zip(self.scores, result.scores, strict=True)])
        number = self.deal_number if is_last else self.deal_number + 1
        results = self.results.appended(result)
        return Match(self.config, self.seed, self.deals, number, totals, results)

    @property
    def last_result(self) -> R | None:
        return self.results.last


def leaders(scores: tuple[int, ...]) -> tuple[int, ...]:
    """K4, P16: the highest total wins, and ties share the win."""
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)
