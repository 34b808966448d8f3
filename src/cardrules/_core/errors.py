"""The errors that the library raises, and the means to word them."""

import difflib
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, NamedTuple


class CardRulesError(Exception):
    """The base of the library's own errors."""

    __module__ = "cardrules"  # A traceback shows the name to import.


class Fault(NamedTuple):
    """What is wrong with an option, for a lobby to tell a player in any language."""

    code: str
    """The key of its text, after ``lobby.``."""
    facts: dict[str, Any]
    field: str = ""
    """With a code that starts with ``takes``, the field that was refused a value."""
    given: str = ""
    """That value, as a message quotes it."""


class ConfigError(CardRulesError, ValueError):
    """An option, a seed, a deal or a count is not one that the game takes."""

    __module__ = "cardrules"

    _fault: Fault | None = None


def faulty(
    code: str, message: str, /, field: str = "", value: object = "", **facts: Any
) -> ConfigError:
    """The error for a mistake that a player can make in a form."""
    error = ConfigError(message)
    error._fault = Fault(code, facts, field, shown(value))
    return error


class FormatError(CardRulesError, ValueError):
    """Text or stored data cannot be read, or an action cannot be built."""

    __module__ = "cardrules"


class RuleError(CardRulesError):
    """A house rule's hook raised, or gave an answer that means nothing. It names the rule."""

    __module__ = "cardrules"


class IllegalAction(CardRulesError, ValueError):
    """The rules refuse an action. ``str(error)`` says what to do instead.

    ``code`` names the rule, and ``details`` holds the sentence's facts, for a translation. None
    of it tells what the acting seat may not know, so it can be sent to that seat.
    """

    __module__ = "cardrules"

    code: StrEnum
    details: Mapping[str, Any]

    def __init__(
        self, code: StrEnum, message: str, details: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.details = dict(details or {})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, str(self), self.details), self.__dict__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, IllegalAction):
            return NotImplemented
        return (self.code, self.args, self.details) == (other.code, other.args, other.details)

    def __hash__(self) -> int:
        return hash((self.code, self.args))

    def __repr__(self) -> str:
        return f"IllegalAction({self.code.value!r}, {str(self)!r})"


_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60


def shown(value: object) -> str:
    """Quote a caller's value in a message: short, on one line, control characters escaped."""
    try:
        return _BRIEF.repr(value)
    except ValueError:  # Python will not print an int of thousands of digits.
        return "a huge number"


def nearest(name: str, names: Iterable[str]) -> str:
    """A sentence that gives the closest of ``names``, or else all of them."""
    known = list(names)
    close = difflib.get_close_matches(name[:100], known, n=1, cutoff=0.5)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known)}."


class MissingExtra(ModuleNotFoundError):
    """A feature was used without the extra that it needs."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports that only ``extra`` provides. The outermost extra is the one named."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f'This needs the "{extra}" extra ({error.name} is missing): '
            f'pip install "cardrules[{extra}]"',
            name=error.name,
        ) from None
