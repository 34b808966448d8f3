from collections.abc import Iterator

import attrs

from cardrules.king._refusals import SENTENCES, Refusal
from cardrules.king.rules._hooks import Demand, Rule, Trick


@attrs.frozen
class MustShed(Rule):
    """A seat that cannot follow suit must discard a card that costs points."""

    def demands(self, trick: Trick) -> Iterator[Demand]:
        if trick.led and trick.terms:
            costly = [card for card, points in trick.terms.cards.items() if points < 0]
            cards = [card for card in costly if card.suit is not trick.led]
            yield Demand(cards, Refusal.MUST_SHED, SENTENCES["must_shed"])
