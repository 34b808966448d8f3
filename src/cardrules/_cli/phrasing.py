"""Lists that wrap between their items, and never inside one."""

from collections.abc import Iterable

from cardrules import Suit
from cardrules._cli.screen import GLUE, Screen


def glued(text: str) -> str:
    return text.replace(" ", GLUE)


def listed(items: Iterable[str]) -> str:
    return ", ".join(map(glued, items))


def by_seat(screen: Screen, values: Iterable[object]) -> str:
    return listed(f"{name} {value}" for name, value in zip(screen.names, values, strict=True))


def suit_letters(screen: Screen) -> str:
    """Such as ``c clubs, d diamonds, h hearts, s spades``."""
    return listed(f"{screen.text(f'suit.{s}.letter')} {screen.language.suit(s)}" for s in Suit)
