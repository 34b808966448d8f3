from enum import StrEnum
from typing import final

import attrs

from cardrules._core.errors import IllegalAction
from cardrules.president.rules._hooks import Pile, Rule, Shape


class _Code(StrEnum):
    MUST_CLEAR = "must_clear"


@final
@attrs.frozen
class SequencesMustClear(Rule):
    """A sequence may share no rank with the one that it covers.

    The refusal's code is ``must_clear``.
    """

    def refuses(self, pile: Pile, play: Shape) -> IllegalAction | None:
        if pile.top is None or not play.is_sequence or set(play.ranks).isdisjoint(pile.top.ranks):
            return None
        return IllegalAction(
            _Code.MUST_CLEAR, "Play a sequence that shares no rank with the top one, or pass."
        )
