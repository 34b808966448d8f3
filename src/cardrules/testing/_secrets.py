"""Looking for hidden cards and the seed in what a seat receives."""

import functools
import random
import re
import types
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from typing import Any, TypeAlias

import attrs

from cardrules._core.autoplay import out_of_turn_seats
from cardrules._core.cards import Card
from cardrules._core.protocols import AnyGame, GameState, part_of
from cardrules.testing._failure import listed, require
from cardrules.testing._invariants import checked_sample, viewers
from cardrules.testing._part import testing_part

Revealed: TypeAlias = Callable[[Any, int | None], Iterable[Card]]
Piles: TypeAlias = Mapping[int | str, Sequence[Card]]

_FACE_DOWN = frozenset({"deck", "draw", "kitty", "stock", "talon", "undealt", "widow"})
"""Where a game does not say which piles are hidden, these words in a pile's name do."""
_WHOLE = Card | str | bytes | Enum | type | types.ModuleType | types.FunctionType
"""The values that are not taken apart."""
_PLAIN = (Card, str, bytes, Enum, int, float, Set, types.NoneType)
"""The values that ``==`` compares in full."""


def revealed_by_our_rules(state: Any, seat: int | None) -> Iterable[Card]:
    """What the game's own ``revealed`` gives, if it has one."""
    revealed = getattr(testing_part(state.game) or state.game, "revealed", None)
    return revealed(state, seat) if revealed else ()


class Secrets:
    """Follows a match, and knows which cards each seat may have seen in the current deal."""

    def __init__(self, game: AnyGame, seed: int, revealed: Revealed) -> None:
        self._seed = seed
        self._revealed = revealed
        part = testing_part(game)
        self._hidden_piles = getattr(part or game, "hidden_piles", None)
        # An option may name a card, as may a few other fields, without telling where it lies.
        self._naming_fields = ("config", *(part.NAMING_FIELDS if part else ()))
        self._deal_number = -1
        self._seen: dict[int | None, set[Card]] = {}

    def follow(self, state: GameState) -> None:
        if state.deal_number != self._deal_number:
            self._deal_number = state.deal_number
            self._seen = {seat: set() for seat in viewers(state)}
        piles = state.game.locate_cards(state)
        for seat, seen in self._seen.items():
            for place in self._open_places(state, seat, piles):
                seen.update(piles[place])

    def _open_places(self, state: GameState, seat: int | None, piles: Piles) -> list[int | str]:
        """The seat's hand, and each pile that the game does not hide, if it says which."""
        own: list[int | str] = [] if seat is None else [seat]
        if self._hidden_piles is None:
            return own
        names, hidden = _names(piles), set(self._hidden_piles(state, seat))
        require(
            hidden.issubset(names),
            "hidden_piles must give a list of names that locate_cards has.",
            lambda: f"{listed(sorted(hidden, key=str))}, where it has {listed(names)}",
        )
        return [*own, *(name for name in names if name not in hidden)]

    def check_views(self, state: GameState) -> None:
        for seat in viewers(state):
            self._check(state, seat, _forms_of_view(state, seat), "view")

    def check_events(self, before: GameState, events: Sequence[Any], after: GameState) -> None:
        if after.deal_number != before.deal_number:
            events = _of_the_new_deal(events, after)
        for seat in viewers(after):
            for event in events:
                self._check(after, seat, event.for_seat(seat), f"{type(event).__name__} event")

    def _check(self, state: GameState, seat: int | None, value: object, what: str) -> None:
        whose = _whose(what, seat)
        # A result may name cards of its own deal, which now lie anywhere.
        skipped = [state.game, state.results[-1] if state.results else None]
        held = list(_all_within(value, skipped, self._naming_fields))
        require(
            not any(type(it) is int and it == self._seed for it in held),
            f"{whose} must not hold the seed.",
        )
        if unseen := {it for it in held if isinstance(it, Card)} - self._seen[seat]:
            unseen -= set(self._revealed(state, seat))
            for place, cards in state.game.locate_cards(state).items():
                if shown := unseen.intersection(cards):
                    self._judge(place, shown, whose)

    def _judge(self, place: int | str, shown: set[Card], whose: str) -> None:
        """``shown`` are cards of that place which the seat is not known to have seen."""
        if isinstance(place, str) and self._hidden_piles is None:
            if not shown.difference(*self._seen.values()):
                return  # They came from a hand, and may have been played face up.
            if _FACE_DOWN.isdisjoint(re.findall("[a-z]+", place.lower())):
                warnings.warn(
                    f"Seats are shown cards of the pile {place!r} that nobody has held. Give the "
                    "game a hidden_piles function, to say whether they may be.",
                    stacklevel=1,
                )
                return
        where = f"the hidden pile {place!r}" if isinstance(place, str) else "another hand"
        require(
            False,
            f"{whose} must not show cards of {where}. If the rules reveal them, say so "
            "with revealed=.",
            lambda: listed(sorted(shown)),
        )


def check_swapped_cards(state: GameState, rng: random.Random) -> None:
    """A view must not change when the cards that its seat has not seen lie elsewhere.

    That finds what is given away without a card, such as which seat could move out of turn.
    """
    if not hasattr(state.game, "sample"):
        return
    for seat in viewers(state) if out_of_turn_seats(state) else [rng.choice(viewers(state))]:
        other = checked_sample(state.game.view(state, seat), rng)
        found = _difference(_forms_of_view(state, seat), _forms_of_view(other, seat))
        require(
            not found,
            f"{_whose('view', seat)} must not change when the cards that it hides are swapped.",
            found.__str__,
        )


def _forms_of_view(state: GameState, seat: int | None) -> list[object]:
    """A view that packs its cards into numbers shows them in its stored form."""
    view, stored = state.game.view(state, seat), part_of(state.game, "stored_view")
    return [view, stored and stored.snapshot(view)]


def _whose(what: str, seat: int | None) -> str:
    return f"The {what} for {'a spectator' if seat is None else f'seat {seat}'}"


def _names(piles: Piles) -> list[str]:
    return [place for place in piles if isinstance(place, str)]


def _of_the_new_deal(events: Sequence[Any], after: GameState) -> Sequence[Any]:
    """Those after the event that carries the old deal's result, or else the last alone."""
    for index, event in enumerate(events):
        if after.results and after.results[-1] in _all_within(event):
            return events[index + 1 :]
    return events[-1:]


# Taking a view or an event apart


def _all_within(
    value: object, skipped: Collection[object] = (), skipped_fields: tuple[str, ...] = ()
) -> Iterator[object]:
    """The value and all that it holds, private fields included."""
    waiting, met = [value], {id(part): part for part in skipped}
    while waiting:
        part = waiting.pop()
        if id(part) not in met:
            met[id(part)] = part
            yield part
            kind: type = type(part)
            waiting += _opener(kind, skipped_fields)(part)


def _difference(one: object, other: object) -> str | None:
    """Where two values differ, if they do. It also reads the fields that ``==`` leaves out."""
    waiting, met = [(one, other)], dict[tuple[int, int], object]()
    while waiting:
        pair = a, b = waiting.pop()
        if a is b or met.setdefault((id(a), id(b)), pair) is not pair:
            continue
        if isinstance(a, _PLAIN) or isinstance(b, _PLAIN):
            is_alike = a == b
        elif isinstance(a, Mapping) and isinstance(b, Mapping):
            is_alike = a.keys() == b.keys()
            waiting += [(a[key], b.get(key)) for key in a]
        else:
            kinds: list[type] = [type(a), type(b)]
            these, those = list(_opener(kinds[0], ())(a)), list(_opener(kinds[1], ())(b))
            is_alike = len(these) == len(those)
            waiting += zip(these, those, strict=False)
        if not is_alike:
            return f"{a!r} became {b!r}"
    return None


@functools.cache
def _opener(kind: type, skipped_fields: tuple[str, ...]) -> Callable[[Any], Iterable[object]]:
    if issubclass(kind, _WHOLE) or kind in (int, bool, float, types.NoneType):
        return lambda part: ()
    if issubclass(kind, Mapping):
        return lambda part: [*part, *part.values()]
    if issubclass(kind, Sequence | Set):
        return list
    if attrs.has(kind):
        names = [field.name for field in attrs.fields(kind)]
    elif hasattr(kind, "__dataclass_fields__"):
        names = list(kind.__dataclass_fields__)
    elif kind.__module__.partition(".")[0] == "cardrules":
        return lambda part: ()
    else:
        return _attributes(kind)
    names = [name for name in names if name.lstrip("_") not in skipped_fields]
    return lambda part: [getattr(part, name) for name in names]


def _attributes(kind: type) -> Callable[[Any], Iterable[object]]:
    """Those of a plain class of the user's, whether in slots or in its ``__dict__``."""
    slots = [
        name
        for cls in kind.__mro__
        for name, member in vars(cls).items()
        if isinstance(member, types.MemberDescriptorType) and not name.startswith("__")
    ]
    return lambda part: [
        *getattr(part, "__dict__", {}).values(),
        *(getattr(part, name, None) for name in slots),
    ]
