from collections.abc import Iterator
from typing import final

import attrs

from cardrules._core.options import plain_int, whole
from cardrules.president.rules._effects import Effect, Reverse
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class SequenceRevolution(Rule):
    """A long sequence reverses the order for the round."""

    length: int = attrs.field(default=5, converter=plain_int, validator=whole(3, 13))
    """The fewest cards that do so."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if play.is_sequence and play.count >= self.length:
            yield Reverse()
