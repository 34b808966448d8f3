"""Keeping pretty-printers out of private fields."""

from typing import Any


class PrintedAsRepr:
    """Hypothesis prints an attrs value by walking its fields, unless it has this method.

    Private fields are no help to a reader, and walking those that share their past never ends.
    """

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))
