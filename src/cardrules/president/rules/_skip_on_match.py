from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president.rules._effects import Bind, Effect
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class SkipOnMatch(Rule):
    """A set of the rank that it covers binds the next seat (P11)."""

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if pile.is_matched_by(play):
            yield Bind()
