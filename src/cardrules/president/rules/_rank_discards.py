from collections.abc import Iterator
from typing import final

import attrs

from cardrules._core.cards import Rank, as_rank
from cardrules.president.rules._effects import Discard, Effect
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class RankDiscards(Rule):
    """After a set of a chosen rank, its seat discards as many cards.

    They are no part of the pile. The rest is as for :class:`RankHandsOn`.
    """

    rank: Rank = attrs.field(default=Rank.TEN, converter=as_rank)
    """The rank that discards, or its text."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if play.rank is self.rank and not play.is_sequence:
            yield Discard(play.count)
