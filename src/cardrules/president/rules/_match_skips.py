from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president.rules._effects import Effect, Skip
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class MatchSkips(Rule):
    """A set of the rank that it covers skips the next seat, whatever that seat holds.

    With ``skip_on_match`` on, *cala a boca* then falls on the seat after that one.
    """

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if pile.is_matched_by(play):
            yield Skip()
