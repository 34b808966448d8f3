from collections.abc import Iterator

import attrs

from cardrules._core.cards import DECK
from cardrules.king._refusals import SENTENCES, Refusal
from cardrules.king.rules._hooks import Demand, Rule, Trick


@attrs.frozen
class MustTrump(Rule):
    """A seat that cannot follow suit must play a trump."""

    def demands(self, trick: Trick) -> Iterator[Demand]:
        if trick.led and trick.trump:
            cards = [card for card in DECK if card.suit is trick.trump]
            yield Demand(cards, Refusal.MUST_TRUMP, SENTENCES["must_trump"])
