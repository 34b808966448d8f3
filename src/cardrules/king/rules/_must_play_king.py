from collections.abc import Iterator

import attrs

from cardrules._core.cards import Suit
from cardrules.king._refusals import SENTENCES, Refusal
from cardrules.king.rules._hooks import Demand, Rule, Trick


@attrs.frozen
class MustPlayKing(Rule):
    """Where the terms say so, a seat that cannot follow suit must play the king of hearts (K7)."""

    def demands(self, trick: Trick) -> Iterator[Demand]:
        if trick.led is None or trick.terms is None or not trick.terms.king_forced:
            return
        if trick.led is not Suit.HEARTS or trick.config.king_forced_on_hearts:
            yield Demand("Kh", Refusal.MUST_PLAY_KING, SENTENCES["must_play_king"])
