from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president._events import CloseReason
from cardrules.president.rules._effects import Close, Effect
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class FourCloses(Rule):
    """Four cards of one rank on top close the trick (P12)."""

    _close_reason = CloseReason.FOUR

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if pile.run_after(play) >= 4:
            yield Close()
