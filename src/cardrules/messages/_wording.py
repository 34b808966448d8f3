"""What each of our games tells ``messages`` about itself, and the look-up that finds it."""

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias

import attrs

from cardrules._core.cards import Card
from cardrules._core.features import game_file
from cardrules._games import OUR_GAMES

Case: TypeAlias = tuple[str, dict[str, Any]]
"""What follows a class's name in its text's key, and the facts that its fields do not hold."""


class Phrase(NamedTuple):
    """A text's key and its facts. A fact may be a phrase, or a tuple of them."""

    key: str
    facts: dict[str, Any]


@attrs.frozen
class Name:
    """A rule or a mark, which is called by its own name in a language with no text for it."""

    key: str
    name: str


@attrs.frozen
class Laid:
    """The cards of a play, of which the jokers come last, and what those stand for."""

    cards: tuple[Card, ...]
    stand_ins: tuple[Card, ...]


def as_laid(play: Any) -> Laid:
    return Laid(play.cards, getattr(play, "stand_ins", ()))


class Wording(Protocol):
    """A game's own file in this package."""

    SENTENCES: Mapping[str, str]
    """The engine's refusals, in English."""
    WORDS: Mapping[type, str]
    """For each of the game's enums, the pattern of its members' keys."""

    def event_case(self, event: Any, /) -> Case: ...

    def move_case(self, action: Any, /) -> Case: ...


@functools.cache
def wordings() -> Mapping[str, Wording]:
    """By the game's name."""
    return {game.name: game_file("cardrules.messages", game) for game in OUR_GAMES}


def signed(points: int) -> Phrase:
    return Phrase("number.gain" if points > 0 else "number", {"number": points})
