from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president.rules._effects import Effect, Reverse
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class Revolution(Rule):
    """A set of four cards or more reverses the order for the round (P10)."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if play.count >= 4 and not play.is_sequence:
            yield Reverse()
