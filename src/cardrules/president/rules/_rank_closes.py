from collections.abc import Iterator
from typing import final

import attrs

from cardrules._core.cards import Rank, as_rank
from cardrules._core.options import FLAG
from cardrules.president.rules._effects import Close, Effect
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class RankCloses(Rule):
    """A play of a chosen rank closes the trick."""

    rank: Rank = attrs.field(default=Rank.EIGHT, converter=as_rank)
    """The rank that closes, or its text."""
    in_sequences: bool = attrs.field(default=True, validator=FLAG)
    """Whether a sequence that has the rank closes too."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if self.rank in play.ranks and (self.in_sequences or not play.is_sequence):
            yield Close()
