from typing import final

import attrs

from cardrules.president._pack import normal_order
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class FinishOnTwoPenalty(Rule):
    """A seat that goes out on a 2 drops to the bottom, whatever the order in force (P15)."""

    def fouls(self, pile: Pile, play: Shape) -> bool:
        return normal_order(pile.config.ace_high)[-1] in play.ranks
