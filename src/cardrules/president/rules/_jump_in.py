from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president._events import CloseReason
from cardrules.president.rules._effects import Close, Effect
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class JumpIn(Rule):
    """A jump closes the trick, even where four cards otherwise do not (P36)."""

    _close_reason = CloseReason.FOUR

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if pile._is_jump(play):
            yield Close()
