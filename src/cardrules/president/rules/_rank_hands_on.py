from collections.abc import Iterator
from typing import final

import attrs

from cardrules._core.cards import Rank, as_rank
from cardrules.president.rules._effects import Effect, HandOn
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class RankHandsOn(Rule):
    """After a set of a chosen rank, its seat hands as many cards to the next seat.

    That seat may have passed. A change of order or of direction comes before the cards move, and
    closing, skips and *cala a boca* come after. On ``timeout`` the seat gives its weakest card
    under the order in force.
    """

    rank: Rank = attrs.field(default=Rank.SEVEN, converter=as_rank)
    """The rank that hands cards on, or its text."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if play.rank is self.rank and not play.is_sequence:
            yield HandOn(play.count)
