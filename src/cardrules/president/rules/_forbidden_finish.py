from typing import final

import attrs

from cardrules._core.cards import Rank, as_ranks
from cardrules._core.options import FLAG
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class ForbiddenFinish(Rule):
    """A seat that goes out on a forbidden card drops to the bottom."""

    strongest: bool = attrs.field(default=True, validator=FLAG)
    """Whether the 2 is forbidden, or the 3 while the order is reversed."""
    jokers: bool = attrs.field(default=True, validator=FLAG)
    """Whether a joker is forbidden."""
    ranks: tuple[Rank, ...] = attrs.field(default=(), converter=as_ranks)
    """Other forbidden ranks, or their text, such as ``"8 J"``."""

    def fouls(self, pile: Pile, play: Shape) -> bool:
        return (
            (self.strongest and pile.strongest in play.ranks)
            or (self.jokers and play.jokers > 0)
            or any(rank in play.ranks for rank in self.ranks)
        )
