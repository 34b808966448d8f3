from collections.abc import Iterator
from typing import final

import attrs

from cardrules._core.cards import Rank, as_rank
from cardrules.president.rules._effects import MOST_SKIPS, Effect, Skip
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class RankSkips(Rule):
    """A set of a chosen rank skips one seat for each of its cards."""

    rank: Rank = attrs.field(default=Rank.FIVE, converter=as_rank)
    """The rank that skips, or its text."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if play.rank is self.rank and not play.is_sequence:
            yield Skip(min(play.count, MOST_SKIPS))
