"""Looking for hidden cards and the seed in what a seat receives."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from typing import Any, TypeAlias

import attrs

from cardrules import president
from cardrules._core.cards import Card
from cardrules._core.protocols import GameState
from cardrules.testing._failure import listed, require
from cardrules.testing._position import viewers

Revealed: TypeAlias = Callable[[Any, int | None], Iterable[Card]]


def revealed_by_our_rules(state: Any, seat: int | None) -> Iterable[Card]:
    """P17: both seats of an exchange see its cards."""
    exchanges = state.exchanges if state.game is president else ()
    seen = [each for each in exchanges if seat in (each.giver, each.receiver)]
    return [card for exchange in seen for card in exchange.cards]


class Secrets:
    """Follows a match, and knows which cards of the other hands each seat may have seen."""

    def __init__(self, seed: int, revealed: Revealed) -> None:
        self._seed = seed
        self._revealed = revealed
        self._deal_number = -1
        self._once_held: dict[int | None, set[Card]] = {}

    def follow(self, state: GameState) -> None:
        if state.deal_number != self._deal_number:
            self._deal_number = state.deal_number
            self._once_held = {seat: set() for seat in viewers(state)}
        for place, cards in state.game.locate_cards(state).items():
            if isinstance(place, int):
                self._once_held[place].update(cards)

    def check_views(self, state: GameState) -> None:
        for seat in viewers(state):
            self._check(state, seat, state.game.view(state, seat), "view")

    def check_events(self, before: GameState, events: Sequence[Any], after: GameState) -> None:
        if after.deal_number != before.deal_number:
            events = _of_the_new_deal(events, after)
        for seat in viewers(after):
            for event in events:
                self._check(after, seat, event.for_seat(seat), f"{type(event).__name__} event")

    def _check(self, state: GameState, seat: int | None, value: object, what: str) -> None:
        whose = f"The {what} for {'a spectator' if seat is None else f'seat {seat}'}"
        # A result may name cards of its own deal, which now lie anywhere.
        parts = list(_parts(value, skip=state.results[-1] if state.results else None))
        require(
            not any(type(part) is int and part == self._seed for part in parts),
            f"{whose} must not hold the seed.",
        )
        shown = {part for part in parts if type(part) is Card} - self._once_held[seat]
        if shown:
            piles = state.game.locate_cards(state)
            shown &= {card for holder in viewers(state)[:-1] for card in piles[holder or 0]}
            shown -= set(self._revealed(state, seat))
        require(
            not shown,
            f"{whose} must not show cards of another hand. If the rules reveal them, say so "
            "with revealed=.",
            lambda: listed(sorted(shown)),
        )


def _of_the_new_deal(events: Sequence[Any], after: GameState) -> Sequence[Any]:
    """Those after the event that carries the old deal's result, or else the last alone."""
    for index, event in enumerate(events):
        if after.results and after.results[-1] in _parts(event, skip=None):
            return events[index + 1 :]
    return events[-1:]


def _parts(value: object, skip: object) -> Iterator[object]:
    """The value and all that it holds, private fields included."""
    waiting, met = [value], set()
    while waiting:
        part = waiting.pop()
        if part is skip or id(part) in met:
            continue
        met.add(id(part))
        yield part
        kind: type = type(part)
        waiting += _opener(kind)(part)


@functools.cache
def _opener(kind: type) -> Callable[[Any], Iterable[object]]:
    if issubclass(kind, Card | str | bytes | Enum):
        return lambda part: ()
    if issubclass(kind, Mapping):
        return lambda part: [*part, *part.values()]
    if issubclass(kind, Sequence | Set):
        return list
    if attrs.has(kind):
        names = [field.name for field in attrs.fields(kind)]
    else:
        names = list(getattr(kind, "__dataclass_fields__", ()))
    return lambda part: [getattr(part, name) for name in names]
