"""Two rules for each game, written as a user would, for the benchmarks to play by."""

from collections.abc import Iterator
from enum import StrEnum

import attrs

from cardrules import DECK, IllegalAction, Rank, king, president


class Code(StrEnum):
    CAPPED = "capped"
    MUST_HEAD = "must_head"
    ACE_FIRST = "ace_first"


@attrs.frozen
class TenBurns(president.rules.Rule):
    """A set of tens closes the trick."""

    def effects(
        self, pile: president.rules.Pile, play: president.rules.Shape
    ) -> Iterator[president.rules.Effect]:
        if play.rank is Rank.TEN:
            yield president.rules.Close()


@attrs.frozen
class NoAceOnSeven(president.rules.Rule):
    """An ace may not cover a 7."""

    def refuses(
        self, pile: president.rules.Pile, play: president.rules.Shape
    ) -> IllegalAction | None:
        if pile.top and pile.top.rank is Rank.SEVEN and play.rank is Rank.ACE:
            return IllegalAction(Code.CAPPED, "An ace may not cover a 7.")
        return None


@attrs.frozen
class MustHead(king.rules.Rule):
    """A seat that follows suit must beat the winning card if it can."""

    def demands(self, trick: king.rules.Trick) -> Iterator[king.rules.Demand]:
        if trick.best and trick.best.suit is trick.led:
            higher = [c for c in DECK if c.suit is trick.led and c.rank > trick.best.rank]
            yield king.rules.Demand(higher, Code.MUST_HEAD, "Beat that card.")


@attrs.frozen
class AceFirst(king.rules.Rule):
    """A seat that can play an ace on another's lead must."""

    def demands(self, trick: king.rules.Trick) -> Iterator[king.rules.Demand]:
        if trick.led:
            aces = [card for card in DECK if card.rank is Rank.ACE]
            yield king.rules.Demand(aces, Code.ACE_FIRST, "Play your ace.")


FOR_PRESIDENT = (TenBurns(), NoAceOnSeven())
FOR_KING = (MustHead(), AceFirst())
