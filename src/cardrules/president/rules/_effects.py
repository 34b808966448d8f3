"""What a play can do to its trick."""

from typing import TypeAlias, final

import attrs

from cardrules._core.numbers import plain_int
from cardrules._core.options import FLAG, Takes, whole

_A_NAME = Takes(
    "printable text of 1 to 40 characters",
    lambda name: isinstance(name, str) and 0 < len(name) <= 40 and name.isprintable(),
)


@final
@attrs.frozen
class Close:
    """Closes the trick. ``TrickClosed`` names the first rule that did."""


@final
@attrs.frozen
class Reverse:
    """Turns the order upside down. Two reversals cancel."""

    for_trick: bool = attrs.field(default=False, validator=FLAG)
    """Whether it ends with the trick. Otherwise it lasts for the round."""


@final
@attrs.frozen
class Skip:
    """Passes over the next seats in the trick, whatever they hold. Quick mode ignores it."""

    seats: int = attrs.field(default=1, converter=plain_int, validator=whole(1, 8))
    """How many, from 1 to 8."""


@final
@attrs.frozen
class Bind:
    """After a set, the next seat must repeat it or pass, and is skipped if it lacks the cards.

    Quick mode ignores it.
    """


@final
@attrs.frozen
class Mark:
    """Leaves a name in ``pile.marks`` until the trick closes. States and views show it too."""

    name: str = attrs.field(validator=_A_NAME)
    """Up to 40 characters."""


Effect: TypeAlias = Close | Reverse | Skip | Bind | Mark
"""Anything that :meth:`Rule.effects` may give."""
