from collections.abc import Iterator
from typing import final

import attrs

from cardrules._core.cards import Rank, Suit
from cardrules.president.rules._effects import Close, Effect
from cardrules.president.rules._hooks import Pile, Rule, Shape


@final
@attrs.frozen
class SpadeThree(Rule):
    """The 3 of spades may cover a lone joker, and then closes the trick."""

    reads_suits = True

    def allows(self, pile: Pile, play: Shape) -> bool:
        is_the_card = play.count == 1 and play.rank is Rank.THREE and Suit.SPADES in play.suits
        return is_the_card and pile.top is not None and pile.top.is_lone_joker

    def effects(self, pile: Pile, play: Shape) -> Iterator[Effect]:
        if self.allows(pile, play):
            yield Close()
