from typing import final

import attrs

from cardrules._core.options import FLAG
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class TwoBeatsMore(Rule):
    """A set of the strongest rank, which is usually the 2, may cover a larger set.

    That set may be of any other rank but jokers.
    """

    any_count: bool = attrs.field(default=True, validator=FLAG)
    """Whether that set may be of any size. Otherwise it must be larger by one card."""

    def allows(self, pile: Pile, play: Shape) -> bool:
        top = pile.top
        if top is None or top.is_sequence or play.is_sequence:
            return False
        if play.rank is not pile.strongest or top.rank in (pile.strongest, None):
            return False
        return top.count > play.count if self.any_count else top.count == play.count + 1
