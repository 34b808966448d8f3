from collections.abc import Iterator

import attrs

from cardrules._core.cards import DECK, Suit
from cardrules.king._refusals import SENTENCES, Refusal
from cardrules.king.rules._hooks import Demand, Rule, Trick

_DEMANDS = {
    suit: Demand(
        [card for card in DECK if card.suit is suit],
        Refusal.MUST_FOLLOW_SUIT,
        SENTENCES["must_follow_suit"].format(suit=suit),
        details={"suit": suit},
    )
    for suit in Suit
}


@attrs.frozen
class FollowSuit(Rule):
    """A seat must follow suit (K5)."""

    def demands(self, trick: Trick) -> Iterator[Demand]:
        if trick.led:
            yield _DEMANDS[trick.led]
