"""What OpenSpiel needs of a game, beyond ids and arrays."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

import attrs

from cardrules._core.cards import Card
from cardrules._core.protocols import ConfigT_contra, StateT, ViewT_contra


@attrs.frozen(kw_only=True)
class Limits:
    """Bounds that hold for every match of one config. They need not be tight."""

    deals: int
    """The most deals in a match. One that would go on is stopped there."""
    moves: int
    """The most moves in a match."""
    least: int
    """The lowest total of one seat."""
    most: int
    """The highest total of one seat."""
    total: int | None = None
    """What all seats' totals add up to, or ``None`` if that varies."""
    races: bool = False
    """Whether several seats may ever be in ``to_act`` at once."""


@runtime_checkable
class Expandable(Protocol[ConfigT_contra, StateT, ViewT_contra]):
    """A game that can be expanded into a tree, in which chance deals one card at a time."""

    def limits(self, config: ConfigT_contra, /) -> Limits:
        """The bounds of a match."""

    def redeal(self, state: StateT, deck: Sequence[Card], /) -> StateT:
        """A state at the start of a deal, dealt again as if the shuffle had given ``deck``."""

    def view_text(self, view: ViewT_contra, /) -> str:
        """All that the seat has seen of this deal, in order."""
