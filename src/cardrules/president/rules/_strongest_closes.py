from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president._events import CloseReason
from cardrules.president.rules._effects import Close, Effect
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class StrongestCloses(Rule):
    """A set of the strongest rank closes the trick (P13, P23). Jokers outrank the 2."""

    _close_reason = CloseReason.STRONGEST

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        strongest = None if pile.config.jokers else pile.strongest  # Jokers have no rank.
        if play.rank is strongest and not play.is_sequence:
            yield Close()
