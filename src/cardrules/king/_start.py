"""What had happened in a hand before the position from which it is played."""

from typing import final

import attrs

from cardrules._core.cards import Card, cards_repr
from cardrules.king._actions import Declare
from cardrules.king._offer import Sale


@final
@attrs.frozen(kw_only=True)
class Start:
    """How things stood when a :func:`position` was set up. Every seat knows all of it."""

    played: tuple[Card, ...] = attrs.field(repr=cards_repr)
    """The cards that were in no hand. Who played them is not known."""
    leader: int
    declaration: Declare | None
    sale: Sale | None
    taken: tuple[int, ...]
    """What each seat had taken. All 0 where that is not known."""
