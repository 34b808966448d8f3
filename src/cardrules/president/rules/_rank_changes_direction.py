from collections.abc import Iterator
from typing import final

import attrs

from cardrules._core.cards import Rank, as_rank
from cardrules.president.rules._effects import ChangeDirection, Effect
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class RankChangesDirection(Rule):
    """A set of a chosen rank turns the direction of play round."""

    rank: Rank = attrs.field(default=Rank.NINE, converter=as_rank)
    """The rank that turns play round, or its text."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if play.rank is self.rank and not play.is_sequence:
            yield ChangeDirection()
