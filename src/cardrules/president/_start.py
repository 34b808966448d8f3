"""What had happened in a round before the position from which it is played."""

from typing import final

import attrs

from cardrules._core.cards import Card, cards_repr


@final
@attrs.frozen(kw_only=True)
class Start:
    """How things stood when a :func:`position` was set up. Every seat knows all of it."""

    played: tuple[Card, ...] = attrs.field(repr=cards_repr)
    """The cards that were in no hand. Who played them is not known."""
    opener: int
    finished: tuple[int, ...]
    """The seats that were out, in the order that they went out."""
    penalised: tuple[int, ...]
    """Those of them that went out on a foul."""
    revolution: bool
