"""What each shared feature needs of King. A part is loaded at its first use."""

from functools import cached_property
from typing import Any

from cardrules._core.protocols import Restorable


class Parts:
    @cached_property
    def stored_view(self) -> Restorable[Any, Any]:
        """A view as plain data."""
        from cardrules.king._parts import stored_view

        return stored_view

    @cached_property
    def storage(self) -> Any:
        """JSON and records: what refusals hold, and how a position is written."""
        from cardrules.king._parts import storage

        return storage

    @cached_property
    def words(self) -> Any:
        """Messages: how events and moves are told, and how typed moves are read."""
        from cardrules.king._parts import words

        return words

    @cached_property
    def display(self) -> Any:
        """What a position shows and asks, for the terminal, pictures and a web page."""
        from cardrules.king._parts import display

        return display

    @cached_property
    def arrays(self) -> Any:
        """Action ids and observations."""
        from cardrules.king._parts import arrays

        return arrays

    @cached_property
    def heuristic(self) -> Any:
        """The rules of thumb behind ``heuristic_bot``, and what a search plays for."""
        from cardrules.king._parts import heuristic

        return heuristic

    @cached_property
    def kernels(self) -> Any:
        """Compiled play."""
        from cardrules.king._parts import kernels

        return kernels

    @cached_property
    def endings(self) -> Any:
        """How the solver searches less."""
        from cardrules.king._parts import endings

        return endings

    @cached_property
    def frameworks(self) -> Any:
        """What Gymnasium, PettingZoo and OpenSpiel ask."""
        from cardrules.king._parts import frameworks

        return frameworks

    @cached_property
    def testing(self) -> Any:
        """What the harness and the strategies need to know."""
        from cardrules.king._parts import testing

        return testing
