"""Rules as a user would write them, and configs that mix them with ours and with any terms."""

from enum import StrEnum

import attrs
from hypothesis import strategies as st

from cardrules import DECK, king
from cardrules.king import rules


class Code(StrEnum):
    MUST_HEAD = "must_head"
    LEAD_FRESH = "lead_fresh"


@attrs.frozen
class MustHead(rules.Rule):
    """Beat the winning card in its own suit."""

    def demands(self, trick):
        if best := trick.best:
            higher = [card for card in DECK if card.suit is best.suit and card.rank > best.rank]
            yield rules.Demand(higher, Code.MUST_HEAD, "Play higher.")


@attrs.frozen
class LeadFresh(rules.Rule):
    """Lead a suit that has not yet fallen."""

    def demands(self, trick):
        if trick.led is None:
            fresh = [card for card in DECK if card.suit not in trick.fallen]
            yield rules.Demand(fresh, Code.LEAD_FRESH, "Lead a new suit.")


OURS = [rules.MustTrump(), rules.MustOvertrump(), rules.MustShed(), rules.MustDrop()]
RULES = [*OURS, MustHead(), LeadFresh()]
SALAD = king.Terms("salad", trick=-5, cards={"Qc Qd Qh Qs": -20, "Kh": -80}, tricks={13: -40})


@st.composite
def terms(draw, name):
    price = st.sampled_from(draw(st.sampled_from([(-10,), (7,), (-30, -10), (-900, -10, 10, 25)])))
    cards = st.lists(st.sampled_from(DECK), min_size=1, max_size=3) | st.just(DECK[8:])
    return king.Terms(
        name,
        trick=draw(st.just(0) | price),
        cards={card: draw(price) for card in draw(cards)},
        tricks=draw(st.just({}) | st.dictionaries(st.integers(1, 13), price, max_size=3)),
        hearts=draw(st.sampled_from(king.Hearts)),
        king_forced=draw(st.booleans()),
    )


@st.composite
def configs(draw):
    ours = st.sampled_from(king.Contract)
    return king.Config(
        schedule=[draw(terms(name) | st.just("festa") | ours) for name in ("one", "two")],
        house_rules=draw(st.permutations(RULES))[: draw(st.integers(0, len(RULES)))],
        king_forced_on_hearts=draw(st.booleans()),
        stop_early=draw(st.booleans()),
        allow_no_trump=draw(st.booleans()),
        max_bid=3,
    )
