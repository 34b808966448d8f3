from collections.abc import Iterator

import attrs

from cardrules._core.cards import DECK
from cardrules.king._codes import SENTENCES, Refusal
from cardrules.king.rules._hooks import Demand, Rule, Trick


@attrs.frozen
class FollowSuit(Rule):
    """K5: a seat must follow suit."""

    def demands(self, trick: Trick) -> Iterator[Demand]:
        if trick.led:
            cards = [card for card in DECK if card.suit is trick.led]
            message = SENTENCES["must_follow_suit"].format(suit=trick.led)
            yield Demand(cards, Refusal.MUST_FOLLOW_SUIT, message, details={"suit": trick.led})
