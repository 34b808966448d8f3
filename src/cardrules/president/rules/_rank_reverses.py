from collections.abc import Iterator
from typing import final

import attrs

from cardrules._core.cards import Rank, as_rank
from cardrules.president.rules._effects import Effect, Reverse
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class RankReverses(Rule):
    """A set of a chosen rank reverses the order for the trick, and a second one turns it back."""

    rank: Rank = attrs.field(default=Rank.JACK, converter=as_rank)
    """The rank that reverses, or its text."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if play.rank is self.rank and not play.is_sequence:
            yield Reverse(for_trick=True)
