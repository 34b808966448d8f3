"""A game that is as unlike ours as the protocols allow.

It is an object and not a module, is made of dataclasses, has no clock, and uses names and types
that JSON and the record's text must take care over. Two seats each call once.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from enum import Enum, IntEnum, StrEnum
from typing import Annotated, Generic, Literal, NamedTuple, NewType, TypeVar

from cardrules import Card, FormatError, IllegalAction, Suit

T = TypeVar("T")
Seat = NewType("Seat", int)
frozen = dataclasses.dataclass(frozen=True)


class Why(StrEnum):
    WAIT = "wait"


class Stakes(IntEnum):
    LOW = 1
    HIGH = 5


class Colour(Enum):
    RED = "r"


@frozen
class Options:
    title: str = "tally"
    motto: str | None = None
    deal: int = 1
    stakes: Stakes = Stakes.LOW
    wild: frozenset[Card] = frozenset()
    format: Literal["long", "short"] = "long"


@frozen
class Action:
    seat: Seat


@frozen
class Call(Action):
    type: Annotated[int, "a number"] = 0

    def __str__(self):
        return f"seat {self.seat}: call {self.type}"


@frozen
class Box(Generic[T]):
    held: T


class Pair(NamedTuple):
    card: Card
    colour: Colour


@frozen
class Called:
    call: Action
    game: int

    def for_seat(self, seat):
        return self


@frozen
class Table:
    game: Tally
    config: Options
    seed: int
    calls: tuple[Call, ...] = ()
    mask: int = 1 << 60
    by_seat: Mapping[int, Box[Card]] = dataclasses.field(default_factory=dict)
    by_suit: dict[Suit, tuple[int, float]] = dataclasses.field(default_factory=dict)
    pairs: list[Pair | Card | None] = dataclasses.field(default_factory=list)

    deal_number, scores, results, winners = 0, (0, 0), (), ()

    @property
    def is_over(self):
        return len(self.calls) == 2

    @property
    def to_act(self):
        return () if self.is_over else (len(self.calls),)


@frozen
class Sight:
    game: Tally
    seat: int | None
    to_act: tuple[int, ...]
    legal_actions: tuple[Call, ...]


@frozen
class Tally:
    name, Config, State, View, Action, Event = "tally", Options, Table, Sight, Action, Called

    def new_game(self, config, *, seed=None, deals=()):
        card = Card.parse("Th")
        return Table(
            self,
            config,
            seed,
            by_seat={0: Box(card)},
            by_suit={Suit.CLUBS: (1, 0.5)},
            pairs=[Pair(card, Colour.RED), card, None],
        )

    def players(self, config):
        return 2

    def why_illegal(self, position, action):
        if action.seat not in position.to_act:
            return IllegalAction(Why.WAIT, "Wait.", {"rank": "sergeant", "seats": position.to_act})
        return None

    def step(self, state, action):
        if refusal := self.why_illegal(state, action):
            raise refusal
        return dataclasses.replace(state, calls=(*state.calls, action)), (Called(action, 1),)

    def apply(self, state, action):
        return self.step(state, action)[0]

    def legal_actions(self, state, seat=None, *, distinct=False):
        return tuple(Call(each, 3) for each in state.to_act if seat in (None, each))

    def view(self, state, seat):
        return Sight(
            self, seat, state.to_act, self.legal_actions(state, -1 if seat is None else seat)
        )

    def parse_action(self, text):
        match text.replace(":", "").split():
            case ["seat", seat, "call", number]:
                return Call(int(seat), int(number))
        raise FormatError("That is no call.")

    def seat_of(self, action):
        return action.seat

    def locate_cards(self, state):
        return {}


TALLY = Tally()
