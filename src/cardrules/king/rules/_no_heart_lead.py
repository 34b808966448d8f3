from collections.abc import Iterator

import attrs

from cardrules._core.cards import DECK, Suit
from cardrules.king._contracts import Hearts
from cardrules.king._refusals import SENTENCES, Refusal
from cardrules.king.rules._hooks import Demand, Rule, Trick


@attrs.frozen
class NoHeartLead(Rule):
    """Where the terms say so, only a seat with nothing but hearts may lead one (K6)."""

    def demands(self, trick: Trick) -> Iterator[Demand]:
        if trick.led or trick.terms is None or trick.terms.hearts is Hearts.FREE:
            return
        if trick.terms.hearts is Hearts.LAST or Suit.HEARTS not in trick.fallen:
            cards = [card for card in DECK if card.suit is not Suit.HEARTS]
            yield Demand(cards, Refusal.NO_HEART_LEAD, SENTENCES["no_heart_lead"])
