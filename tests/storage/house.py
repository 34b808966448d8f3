"""House rules as a user writes them."""

from enum import StrEnum

import attrs

from cardrules import Card, IllegalAction, Rank, king, president


class Why(StrEnum):
    NO_NINES = "no_nines"
    MUST_PLAY = "must_play"


@attrs.frozen
class TenBurns(president.rules.Rule):
    def effects(self, pile, play):
        if play.rank is Rank.TEN:
            yield president.rules.Close()


@attrs.frozen
class Fussy(president.rules.Rule):
    """No nine answers, and each play leaves marks."""

    card: Card
    says: str = "Not a nine."
    marks: frozenset[str] = frozenset()

    def refuses(self, pile, play):
        if play.rank is Rank.NINE:
            return IllegalAction(Why.NO_NINES, self.says, {"rank": play.rank})
        return None

    def effects(self, pile, play):
        return [president.rules.Mark(name) for name in sorted(self.marks)]


@attrs.frozen
class Passed(president.rules.Rule):
    """It has the name of an event."""


@attrs.frozen
class MustPlay(king.rules.Rule):
    cards: tuple[Card, ...]

    def demands(self, trick):
        yield king.rules.Demand(self.cards, Why.MUST_PLAY, "Play it.")
