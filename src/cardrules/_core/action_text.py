"""What the games' actions have in common: a seat, and the start of their text."""

from cardrules._core.cards import words
from cardrules._core.errors import FormatError, shown
from cardrules._core.numbers import plain_int, whole_in


def whole_field(name: str, value: int) -> int:
    number = plain_int(value)
    if type(number) is not int:
        raise FormatError(f"{name} takes a whole number, not {shown(value)}.")
    return number


def as_seat(seat: int) -> int:
    """Any whole number will do here: whether the seat is at the table is for ``apply`` to say."""
    return whole_field("seat", seat)


def split_action(text: str) -> list[int | str]:
    """The words of an action in lower case, with the numbers read."""
    if not isinstance(text, str):
        raise FormatError(f"An action is read from text, not {shown(text)}.")
    return [word if (number := whole_in(word)) is None else number for word in words(text.lower())]


def unreadable(text: str, examples: str) -> FormatError:
    return FormatError(f"{shown(text)} is not an action. Write one such as: {examples}.")
