from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president.rules._effects import Close, Effect
from cardrules.president.rules._pile import Pile, Shape
from cardrules.president.rules._rule import Rule


@final
@attrs.frozen
class StrongestCloses(Rule):
    """P13, P23: a set of the strongest rank closes the trick. Jokers outrank the 2."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        strongest = None if pile.config.jokers else pile.strongest
        if play.rank is strongest and not play.is_sequence:
            yield Close()
