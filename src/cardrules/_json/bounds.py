"""Checking each number that was read for one of our games, before any work that grows with it.

A field's name says what it holds, so that a new event or field is checked without being listed.
"""

from collections.abc import Callable, Iterable, Mapping, Sized
from typing import Any

import attrs

from cardrules._core.annotations import fields_of, has_fields
from cardrules._core.cards import Card, first_repeat
from cardrules._core.features import game_file
from cardrules._core.match import leaders
from cardrules._core.positions import MOST_DEALS
from cardrules._core.protocols import AnyGame
from cardrules._games import OUR_GAMES
from cardrules._json.misfit import Misfit, at, unexpected

_SEATS = {
    *("seat", "opener", "winner", "giver", "receiver", "dealer", "first_seat", "leader", "lead"),
    *("owner", "buyer", "high_bidder", "to_act", "passed", "winners", "penalised"),
    *("ranking", "previous_ranking"),
}
_POINTS = {"scores", "totals", "points"}
_ONE_A_SEAT = {*_POINTS, "hands", "hand_sizes", "ranking", "titles", "taken", "tricks_won"}
_CHECKED_WHEN_BUILT = {"config", "contract", "terms", "seed", "deals", "dealt"}


@attrs.frozen
class Bounds:
    """What a game allows under one config, or under any where a document holds none."""

    players: range
    deals: int
    """A deal's number is below this."""
    points: int | None
    """The most that a score or a total may differ from 0."""
    cards: frozenset[Card]
    counts: Mapping[str, range]
    """By a field's name. Any other count is of cards or less, so the deck's size bounds it."""
    check: Callable[[Any], None]
    """Raises ``Misfit`` for an object whose fields are in range but do not agree."""


def check_possible(value: object, game: AnyGame | None) -> None:
    """Raise ``Misfit`` for a snapshot, view, event or result of ours that no match could give."""
    if game is not None and game in OUR_GAMES:
        _check_object(value, game_file("cardrules._json", game).bounds(value))


def require(holds: object, field: str, cause: str) -> None:
    if not holds:
        raise Misfit(cause).within(field)


def check_winners(scores: tuple[int, ...], winners: tuple[int, ...]) -> None:
    require(winners == leaders(scores), "winners", "The winners are the seats with the most.")


def _check_object(value: Any, bounds: Bounds) -> None:
    fields = {
        field.key: getattr(value, field.name)
        for field in fields_of(type(value))
        if field.name not in _CHECKED_WHEN_BUILT
    }
    for name, held in fields.items():
        if name in _ONE_A_SEAT and isinstance(held, tuple):
            bounds = at(name, _for_seats_of, held, bounds)
    for name, held in fields.items():
        at(name, _check_field, held, (name, bounds))
    bounds.check(value)


def _for_seats_of(one_a_seat: Sized, bounds: Bounds) -> Bounds:
    """Such a list tells the size of the table, which all else must then fit."""
    count = len(one_a_seat)
    if count not in bounds.players:
        raise Misfit(f"Expected {_span(bounds.players)} items, one a seat, not {count}.")
    return (
        bounds
        if len(bounds.players) == 1
        else attrs.evolve(bounds, players=range(count, count + 1))
    )


def _check_field(held: object, field: tuple[str, Bounds]) -> None:
    name, bounds = field
    if type(held) is int:
        _check_number(held, name, bounds)
    elif isinstance(held, Card):
        if held not in bounds.cards:
            raise Misfit(f"{held} is not in this game's pack.")
    elif has_fields(type(held)):
        _check_object(held, bounds)
    elif isinstance(held, tuple):
        for index, item in enumerate(held):
            at(index, _check_field, item, field)
        if name in _SEATS and len(set(held)) < len(held):
            raise Misfit("A seat is named twice.")
        if twice := first_repeat(_cards_in(held)):
            raise Misfit(f"{twice} is named twice.")


def _cards_in(items: tuple[Any, ...]) -> Iterable[Card]:
    for item in items:
        if isinstance(item, Card):
            yield item
        elif isinstance(item, tuple):
            yield from _cards_in(item)


def _check_number(number: int, name: str, bounds: Bounds) -> None:
    if name in _POINTS:
        if bounds.points is None:
            return
        what, allowed = "points", range(-bounds.points, bounds.points + 1)
    elif name in _SEATS:
        what, allowed = "a seat", range(bounds.players[-1])
    elif name == "deal_number":
        what, allowed = "a deal's number", range(min(bounds.deals, MOST_DEALS))
    else:
        what, allowed = "a number", bounds.counts.get(name, range(len(bounds.cards) + 1))
    if number not in allowed:
        raise unexpected(f"{what} from {allowed[0]} to {allowed[-1]}", number)


def _span(counts: range) -> str:
    return str(counts[0]) if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
