from collections.abc import Iterator
from enum import StrEnum
from typing import final

import attrs

from cardrules._core.errors import IllegalAction
from cardrules.president.rules._effects import Effect, Mark
from cardrules.president.rules._hooks import Pile, Rule, Shape

_MARK = "suit_lock"


class _Code(StrEnum):
    SUIT_LOCKED = "suit_locked"


@final
@attrs.frozen
class SuitLock(Rule):
    """Once a play has the suits of the one that it covers, the rest of the trick must too.

    Jokers alone have no suits, so they pass the lock and start none. With two decks, ``8h 8h 8s``
    has the suits of ``9h 9s 9s``. The refusal's code is ``suit_locked``, and a state's ``marks``
    hold ``suit_lock``.
    """

    reads_suits = True

    def refuses(self, pile: Pile, play: Shape) -> IllegalAction | None:
        top = pile.top
        if _MARK not in pile.marks or top is None or not play.suits or play.suits == top.suits:
            return None
        suits = tuple(sorted(top.suits))
        return IllegalAction(
            _Code.SUIT_LOCKED,
            f"The suits are locked. Play {' and '.join(suits)}, or pass.",
            {"suits": suits},
        )

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if pile.top is not None and play.suits and play.suits == pile.top.suits:
            yield Mark(_MARK)
