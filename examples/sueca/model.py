"""The values: options, actions, events, the state and a seat's view of it."""

import sys
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, Self, cast

from cardrules import AnyGame, Card, ConfigError

Hands = tuple[tuple[Card, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Config:
    games: int = 4
    """The first side to win this many games takes the match."""

    def __post_init__(self) -> None:
        if type(self.games) is not int or self.games < 1:
            raise ConfigError(f"games takes a whole number from 1, not {self.games!r}.")


class Refusal(StrEnum):
    GAME_OVER = "game_over"
    NOT_YOUR_TURN = "not_your_turn"
    CARD_NOT_HELD = "card_not_held"
    MUST_FOLLOW_SUIT = "must_follow_suit"


class Public:
    def for_seat(self, seat: int | None) -> Self:
        return self


@dataclass(frozen=True)
class Play(Public):
    """An action, and also the event that reports it."""

    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} play {self.card}"


@dataclass(frozen=True)
class Timeout:
    def __str__(self) -> str:
        return "timeout"


@dataclass(frozen=True)
class TrickWon(Public):
    seat: int
    points: int


@dataclass(frozen=True)
class Result(Public):
    """A finished deal: an entry in ``results``, and an event."""

    points: tuple[int, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Dealt:
    trump_card: Card
    hands: tuple[tuple[Card, ...] | None, ...]

    def for_seat(self, seat: int | None) -> Self:
        hands = tuple(hand if holder == seat else None for holder, hand in enumerate(self.hands))
        return replace(self, hands=hands)


Action = Play | Timeout
Event = Play | TrickWon | Result | Dealt


@dataclass(frozen=True, kw_only=True)
class Common:
    """What everyone at the table knows."""

    game = cast(AnyGame, sys.modules[str(__package__)])

    config: Config
    deal_number: int
    scores: tuple[int, ...]
    to_act: tuple[int, ...]
    trump_card: Card
    """The dealer shows this card, and keeps it."""
    plays: tuple[Play, ...]
    points: tuple[int, ...]
    """Each side's card points in this deal."""

    @property
    def dealer(self) -> int:
        return self.deal_number % 4

    @property
    def trick(self) -> list[Card]:
        return [play.card for play in self.plays[len(self.plays) // 4 * 4 :]]

    @property
    def is_over(self) -> bool:
        return not self.to_act

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(4) if self.scores[seat] >= self.config.games)


@dataclass(frozen=True, kw_only=True)
class State(Common):
    seed: int = field(repr=False)
    deals: tuple[Hands, ...] = field(repr=False)
    hands: Hands
    results: tuple[Result, ...]


@dataclass(frozen=True, kw_only=True)
class View(Common):
    seat: int | None
    hand: tuple[Card, ...]
    legal_actions: tuple[Play, ...]
    last_result: Result | None


def common(position: Common) -> dict[str, Any]:
    return {each.name: getattr(position, each.name) for each in fields(Common)}
