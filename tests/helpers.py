"""Short ways to reach a position, and to compare it with values written by hand."""

from enum import Enum

import attrs

import cardrules
from cardrules import Card, Rank, king, president

ONE_SUIT_EACH = [cardrules.DECK[start : start + 13] for start in (0, 13, 26, 39)]
"""Seat 0 holds the clubs, 1 the diamonds, 2 the hearts and 3 the spades."""

NO_HOUSE_RULES = {
    field.name: field.default
    for field in attrs.fields(president.Config)
    if field.metadata["origin"] == "house"
}
"""The options that keep President as its source has it."""


def after(state, *actions):
    for text in actions:
        state = cardrules.apply(state, state.game.parse_action(text))
    return state


def events_of(state, text):
    return list(cardrules.step(state, state.game.parse_action(text))[1])


def refusal_of(position, text):
    return cardrules.why_illegal(position, position.game.parse_action(text))


def president_game(*deals, **options):
    """A match of the deals given, each as text with ``|`` between the hands."""
    config = president.Config(**{"players": deals[0].count("|") + 1, **options})
    return president.new_game(config, seed=0, deals=deals)


def king_game(*schedule, deal=ONE_SUIT_EACH, **options):
    config = king.Config(schedule=schedule, **options)
    return king.new_game(config, seed=0, deals=[deal] * len(schedule))


AS_TEXT = Card | Rank | Enum | president.Action | king.Action


def plain(value):
    """Cards, ranks and actions as text, tuples as lists, and other classes as dicts."""
    if value is None or type(value) in (int, bool, str):
        return value
    if isinstance(value, AS_TEXT):
        return str(value)
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    if isinstance(value, frozenset):
        return sorted(map(plain, value))
    if attrs.has(type(value)):
        return {name: plain(part) for name, part in attrs.asdict(value, recurse=False).items()}
    return value
