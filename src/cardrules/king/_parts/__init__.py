"""What each shared feature needs of King. A part is loaded at its first use."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardrules._core.bots import Heuristic
    from cardrules._core.display import Display
    from cardrules._core.wording import Wording
    from cardrules._storage.games import Storage, StoredView
    from cardrules.encoding._lookup import Arrays
    from cardrules.envs._part import FrameworksPart
    from cardrules.fast._kernels import Kernels
    from cardrules.solver._solve import EndingsPart
    from cardrules.testing._part import TestingPart


class Parts:
    @cached_property
    def stored_view(self) -> StoredView:
        """A view as plain data."""
        from cardrules.king._parts import stored_view

        return stored_view

    @cached_property
    def storage(self) -> Storage:
        """JSON and records: what refusals hold, and how a position is written."""
        from cardrules.king._parts import storage

        return storage

    @cached_property
    def words(self) -> Wording:
        """Messages: how events and moves are told, and how typed moves are read."""
        from cardrules.king._parts import words

        return words

    @cached_property
    def display(self) -> Display:
        """What a position shows and asks, for the terminal, pictures and a web page."""
        from cardrules.king._parts import display

        return display

    @cached_property
    def arrays(self) -> Arrays:
        """Action ids and observations."""
        from cardrules.king._parts import arrays

        return arrays

    @cached_property
    def heuristic(self) -> Heuristic:
        """The policy behind ``heuristic_bot``, and what a search plays for."""
        from cardrules.king._parts import heuristic

        return heuristic

    @cached_property
    def kernels(self) -> Kernels:
        """Compiled play."""
        from cardrules.king._parts import kernels

        return kernels

    @cached_property
    def endings(self) -> EndingsPart:
        """How the solver searches less."""
        from cardrules.king._parts import endings

        return endings

    @cached_property
    def frameworks(self) -> FrameworksPart:
        """What Gymnasium, PettingZoo and OpenSpiel ask."""
        from cardrules.king._parts import frameworks

        return frameworks

    @cached_property
    def testing(self) -> TestingPart:
        """What the harness and the strategies need to know."""
        from cardrules.king._parts import testing

        return testing
