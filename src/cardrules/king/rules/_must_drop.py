from collections.abc import Iterator

import attrs

from cardrules.king._refusals import SENTENCES, Refusal
from cardrules.king.rules._hooks import Demand, Rule, Trick


@attrs.frozen
class MustDrop(Rule):
    """A seat must drop a card that costs points under a higher one of the suit led."""

    def demands(self, trick: Trick) -> Iterator[Demand]:
        if trick.terms and trick.terms.cards and (best := trick.best):
            costly = [card for card, points in trick.terms.cards.items() if points < 0]
            cards = [card for card in costly if card.suit is trick.led and card.rank < best.rank]
            yield Demand(cards, Refusal.MUST_DROP, SENTENCES["must_drop"])
