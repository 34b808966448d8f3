"""What a game hands to ``messages``: which text tells each event and move, and with what facts."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import attrs

from cardrules._core.cards import Card, Rank
from cardrules._core.errors import IllegalAction
from cardrules._core.protocols import AnyGame, part_of
from cardrules._core.typed_words import Vocabulary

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
    """A run from the 2 upwards begins with it, though a play keeps its 2 as the strongest card."""
    cards, stand_ins = play.cards, getattr(play, "stand_ins", ())
    ranks = {card.rank for card in (*cards, *stand_ins) if not card.is_joker}
    if {Rank.TWO, Rank.THREE} <= ranks and Rank.ACE not in ranks:
        cards = tuple(sorted(cards, key=lambda card: card.is_joker or card.rank is not Rank.TWO))
    return Laid(cards, stand_ins)


class Wording(Protocol):
    """The part ``words``. An event or a move that it does not know is told by its class's key."""

    @property
    def SENTENCES(self) -> Mapping[str, str]:
        """The engine's refusals, in English."""

    @property
    def WORDS(self) -> Mapping[type, str]:
        """For each of the game's enums, the pattern of its members' keys."""

    @property
    def CONSTANTS(self) -> Mapping[str, Mapping[str, int]]:
        """For a text's key, the figures in it that the rules fix."""

    def event_case(self, event: Any, /) -> Case:
        """Which of its class's texts tells the event."""

    def move_case(self, action: Any, /) -> Case:
        """Which of its class's texts offers the action."""

    def advice(self, refusal: IllegalAction, /) -> Phrase | None:
        """A sentence to add to one of the game's refusals."""

    def told_in_full(self, value: object, /) -> tuple[Phrase, list[Phrase]] | None:
        """The name and the sentences of an option's value that is more than a word."""

    def typed_move(
        self, view: Any, seat: int, line: str, words: Vocabulary, names: Sequence[str]
    ) -> Any:
        """The move that a player means, legal or not. It raises ``Unclear`` if there is none."""


def wording_of(game: AnyGame) -> Wording | None:
    wording: Wording | None = part_of(game, "words")
    return wording


def signed(points: int) -> Phrase:
    return Phrase("number.gain" if points > 0 else "number", {"number": points})


def field_names(kind: type) -> list[str]:
    fields: Any = ()
    if attrs.has(kind):
        fields = attrs.fields(kind)
    elif dataclasses.is_dataclass(kind):
        fields = dataclasses.fields(kind)
    return [field.name for field in fields if not field.name.startswith("_")]


def fields_of(value: object) -> dict[str, Any]:
    return {name: getattr(value, name) for name in field_names(type(value))}
