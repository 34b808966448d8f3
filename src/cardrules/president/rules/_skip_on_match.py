from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president.rules._effects import Bind, Effect
from cardrules.president.rules._pile import Pile, Shape
from cardrules.president.rules._rule import Rule


@final
@attrs.frozen
class SkipOnMatch(Rule):
    """P11: a set of the rank that it covers binds the next seat."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if pile.is_matched_by(play):
            yield Bind()
