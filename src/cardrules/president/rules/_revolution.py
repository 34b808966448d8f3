from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president.rules._effects import Effect, Reverse
from cardrules.president.rules._pile import Pile, Shape
from cardrules.president.rules._rule import Rule


@final
@attrs.frozen
class Revolution(Rule):
    """P10: a set of four cards or more reverses the order for the round."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if play.count >= 4 and not play.is_sequence:
            yield Reverse()
