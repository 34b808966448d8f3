from collections.abc import Iterator

import attrs

from cardrules._core.cards import DECK
from cardrules.king._refusals import SENTENCES, Refusal
from cardrules.king.rules._hooks import Demand, Rule, Trick


@attrs.frozen
class MustOvertrump(Rule):
    """A seat must beat the best trump in the trick, where following suit lets it."""

    def demands(self, trick: Trick) -> Iterator[Demand]:
        if trick.trump and (best := trick.best) and best.suit is trick.trump:
            cards = [card for card in DECK if card.suit is best.suit and card.rank > best.rank]
            yield Demand(cards, Refusal.MUST_OVERTRUMP, SENTENCES["must_overtrump"])
