"""The hooks of a rule."""

from collections.abc import Iterable
from typing import ClassVar

from cardrules._core.errors import IllegalAction
from cardrules._core.house_rules import HouseRule
from cardrules.president.rules._effects import Effect
from cardrules.president.rules._pile import Pile, Shape


class Rule(HouseRule):
    """A variant of President. Subclass it, add ``@attrs.frozen``, and write any of the hooks.

    A hook must be pure: the engine asks it once about each pile and play, and keeps the answer.
    The class's fields are the rule's parameters, its name in snake case is the rule's name, and
    the first line of its docstring describes it to players.
    """

    __slots__ = ()

    reads_suits: ClassVar[bool] = False
    """Set this to read :attr:`Shape.suits`. Compiled code cannot play such a rule."""

    def allows(self, pile: Pile, play: Shape) -> bool:
        """``True`` lets an answer through, whatever the usual tests and other rules say.

        It does not help a bound seat.
        """
        return False

    def refuses(self, pile: Pile, play: Shape) -> IllegalAction | None:
        """Why an answer that passed the usual tests is illegal all the same, or ``None``.

        An opening play is never asked about, so a seat always has a move.
        """
        return None

    def effects(self, pile: Pile, play: Shape) -> Iterable[Effect]:
        """What a legal play does. The effects of all the rules count together."""
        return ()

    def fouls(self, pile: Pile, play: Shape) -> bool:
        """``True`` if going out on this play sends the seat to the bottom."""
        return False
