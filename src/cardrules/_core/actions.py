"""The actions that every game has, and what all actions have in common: a seat and a text.

Each game subclasses these, so that an action knows which game it belongs to.
"""

import attrs

from cardrules._core.cards import words
from cardrules._core.errors import FormatError, shown
from cardrules._core.options import plain_int, whole_in
from cardrules._core.printing import PaddedAsText


def whole_field(name: str, value: int) -> int:
    number = plain_int(value)
    if type(number) is not int:
        raise FormatError(f"{name} takes a whole number, not {shown(value)}.")
    return number


def as_seat(seat: int) -> int:
    """Any whole number will do here: whether the seat is at the table is for ``apply`` to say."""
    return whole_field("seat", seat)


@attrs.frozen
class Word(PaddedAsText):
    """A move that is only a seat and a word, such as ``3 pass``. The word is its class's name."""

    seat: int = attrs.field(converter=as_seat)
    """The seat that acts."""

    def __str__(self) -> str:
        return f"{self.seat} {type(self).__name__.lower()}"


@attrs.frozen
class HostAction(PaddedAsText):
    """An action that no seat takes. Its text is its class's name, such as ``timeout``."""

    def __str__(self) -> str:
        return type(self).__name__.lower()


class Timeout(HostAction):
    """The host says that the clock has run out: ``timeout``."""

    __slots__ = ()


class Abandon(HostAction):
    """The host ends the match at any moment. The unfinished deal scores nothing: ``abandon``."""

    __slots__ = ()


def split_action(text: str) -> list[int | str]:
    """The words of an action in lower case, with the numbers read."""
    if not isinstance(text, str):
        raise FormatError(f"An action is read from text, not {shown(text)}.")
    return [word if (number := whole_in(word)) is None else number for word in words(text.lower())]


def unreadable(text: str, examples: str) -> FormatError:
    return FormatError(f"{shown(text)} is not an action. Write one such as: {examples}.")
