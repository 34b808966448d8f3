from collections.abc import Iterator
from typing import final

import attrs

from cardrules.president.rules._effects import Close, Effect
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class JokerBeatsAll(Rule):
    """A lone joker may cover any play, and closes the trick.

    It closes the trick even when it is led.
    """

    def allows(self, pile: Pile, play: Shape) -> bool:
        return play.is_lone_joker

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if play.is_lone_joker:
            yield Close()
