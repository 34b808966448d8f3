from enum import StrEnum

import attrs

from cardrules import DECK, Rank, king


class Code(StrEnum):
    MY_RULE = "my_rule"


@attrs.frozen
class MyRule(king.rules.Rule):
    """A seat that may play an ace must do so."""

    def demands(self, trick):
        # Try another rank, or ask only if trick.led is None.
        cards = [card for card in DECK if card.rank is Rank.ACE]
        yield king.rules.Demand(cards, Code.MY_RULE, "You must play an ace.")
