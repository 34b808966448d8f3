from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president.rules._effects import Close, Effect
from cardrules.president.rules._pile import Pile, Shape
from cardrules.president.rules._rule import Rule


@final
@attrs.frozen
class FourCloses(Rule):
    """P12: four cards of one rank on top close the trick."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if pile.run_after(play) >= 4:
            yield Close()
