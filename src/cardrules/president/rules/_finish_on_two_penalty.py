from typing import final

import attrs

from cardrules._core.cards import Rank
from cardrules.president.rules._pile import Pile, Shape
from cardrules.president.rules._rule import Rule


@final
@attrs.frozen
class FinishOnTwoPenalty(Rule):
    """P15: a seat that goes out on a 2 drops to the bottom, whatever the order in force."""

    def fouls(self, pile: Pile, play: Shape) -> bool:
        return Rank.TWO in play.ranks
