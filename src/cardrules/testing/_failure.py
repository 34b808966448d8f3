"""How a broken promise is reported."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from cardrules._core.errors import CardRulesError


class InvariantError(CardRulesError, AssertionError):
    """A game, a rule or a bot broke a promise. The message says which, and in what position."""


def require(holds: object, promise: str, found: Callable[[], object] | None = None) -> None:
    """``found`` describes what happened instead. It is called only on failure."""
    if not holds:
        raise InvariantError(promise if found is None else f"{promise}\nFound: {found()}")


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "nothing"


@contextmanager
def explained(position: Callable[[], str]) -> Iterator[None]:
    """Add the position to a failure. Any other error of the code under test is a failure too."""
    try:
        yield
    except InvariantError as error:
        error.args = (f"{error}\n\n{position()}",)
        raise
    except Exception as error:
        raise InvariantError(
            f"The code under test raised {type(error).__name__}: {error}\n\n{position()}"
        ) from error
