"""Turning a missing optional dependency into one line that names the extra."""

from collections.abc import Iterator
from contextlib import contextmanager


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
