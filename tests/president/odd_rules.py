"""Rules as a user might write them, which between them use what none of ours does."""

from enum import StrEnum

import attrs

from cardrules import IllegalAction, Rank
from cardrules.president import rules


class Code(StrEnum):
    CAPPED = "capped"


@attrs.frozen
class SevensCap(rules.Rule):
    """Once a 7 has been played, nothing from the queen to the 2 may start an answer."""

    def refuses(self, pile, play):
        if "seven" in pile.marks and 9 <= play.strength <= 12:
            return IllegalAction(Code.CAPPED, "A 7 has capped this trick.")
        return None

    def effects(self, pile, play):
        if Rank.SEVEN in play.ranks:
            yield rules.Mark("seven")


@attrs.frozen
class FivesSkip(rules.Rule):
    """Each 5 in a set skips a seat."""

    def effects(self, pile, play):
        if play.rank is Rank.FIVE and not play.is_sequence:
            yield rules.Skip(min(play.count, 8))


@attrs.frozen
class EvensBind(rules.Rule):
    """A 4, 6, 8, 10 or joker binds the next seat, even when it is led."""

    def effects(self, pile, play):
        return [rules.Bind()] if play.rank in (4, 6, 8, 10, None) else []


@attrs.frozen
class NinesTurnTwice(rules.Rule):
    """A 9 starts a revolution that waits for the trick to close."""

    def effects(self, pile, play):
        if Rank.NINE in play.ranks:
            yield from (rules.Reverse(), rules.Reverse(for_trick=True))


@attrs.frozen
class SixesShed(rules.Rule):
    """A 6 turns play round, hands two cards on and discards one, in a sequence too."""

    def effects(self, pile, play):
        if Rank.SIX in play.ranks:
            yield from (rules.Discard(), rules.HandOn(2), rules.ChangeDirection())


ODD_RULES = (SevensCap(), FivesSkip(), EvensBind(), NinesTurnTwice())
