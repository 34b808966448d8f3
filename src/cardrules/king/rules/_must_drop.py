from collections.abc import Iterator

import attrs

from cardrules.king._refusals import SENTENCES, Refusal
from cardrules.king.rules._hooks import Demand, Rule, Trick


@attrs.frozen
class MustDrop(Rule):
    """A seat must drop a costly card of the suit led under a higher one, or under a trump."""

    def demands(self, trick: Trick) -> Iterator[Demand]:
        if trick.terms and trick.terms.cards and (best := trick.best):
            costly = [card for card, points in trick.terms.cards.items() if points < 0]
            trumped = best.suit is not trick.led
            cards = [
                it for it in costly if it.suit is trick.led and (trumped or it.rank < best.rank)
            ]
            yield Demand(cards, Refusal.MUST_DROP, SENTENCES["must_drop"])
