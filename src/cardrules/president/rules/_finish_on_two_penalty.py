from typing import final

import attrs

from cardrules._core.cards import Rank
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class FinishOnTwoPenalty(Rule):
    """A seat that goes out on a 2 drops to the bottom, whatever the order in force (P15)."""

    def fouls(self, pile: Pile, play: Shape) -> bool:
        return Rank.TWO in play.ranks
