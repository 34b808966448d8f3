"""Printing: values without their private fields, and text without its accents."""

import unicodedata
from collections.abc import Callable
from typing import Any, ClassVar


class PrintedAsRepr:
    """Hypothesis prints an attrs value by walking its fields, unless it has this method.

    Private fields are no help to a reader, and walking those that share their past never ends.
    """

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


class Drawn(PrintedAsRepr):
    """A value that a notebook shows as a picture."""

    __slots__ = ()
    _draw: ClassVar[Callable[[Any], str]]
    """The package sets it, since the pictures are built on top of the values that they draw."""

    def _repr_svg_(self) -> str:
        return Drawn._draw(self)


class PaddedAsText:
    """``f"{value:>8}"`` pads the value's text, where Python would raise."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def name_in_words(name: str) -> str:
    """``Ten burns`` for ``ten_burns``."""
    return name.replace("_", " ").strip().capitalize()
