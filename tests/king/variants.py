"""Rules as a user would write them, and configs that mix them with ours and with any terms."""

import random
from enum import StrEnum

import attrs
from hypothesis import strategies as st

from cardrules import DECK, Record, king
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
TRUMPS = king.Terms("trumps", trick=50, trumps=True)
SPITE = king.Terms("spite", cards={"Ac Ad Ah As Kc Kd Kh Ks Qc Qd Qh Qs": -10}, trumps=True)
"""A negative hand with trumps, so that a card that costs can fall under a trump."""
EVEN = king.Terms("even", cards={"Jd": 40, "Qs": -40})
"""It totals 0, and so counts as negative."""


@st.composite
def terms(draw, name, trumps=False):
    price = st.sampled_from(draw(st.sampled_from([(-10,), (7,), (-30, -10), (-900, -10, 10, 25)])))
    cards = st.lists(st.sampled_from(DECK), min_size=1, max_size=3) | st.just(DECK[8:])
    return king.Terms(
        name,
        trick=draw(st.just(0) | price),
        cards={card: draw(price) for card in draw(cards)},
        tricks=draw(st.just({}) | st.dictionaries(st.integers(1, 13), price, max_size=3)),
        hearts=draw(st.sampled_from(king.Hearts)),
        king_forced=draw(st.booleans()),
        trumps=trumps and draw(st.booleans()),
    )


@st.composite
def configs(draw, choosing=False):
    """With ``choosing``, the options of K22 to K24 are drawn too."""
    ours = st.sampled_from(king.Contract)
    return king.Config(
        schedule=[draw(terms(name, choosing) | st.just("festa") | ours) for name in ("one", "two")],
        house_rules=draw(st.permutations(RULES))[: draw(st.integers(0, len(RULES)))],
        king_forced_on_hearts=draw(st.booleans()),
        stop_early=draw(st.booleans()),
        allow_no_trump=draw(st.booleans()),
        free_order=choosing and draw(st.booleans()),
        allow_down=not choosing or draw(st.booleans()),
        max_bid=3,
    )


def any_config(rng, **fixed):
    """Any options, with a schedule that is often long enough for shares to be used up."""
    entries = [*king.Contract, "festa", SALAD, TRUMPS, TRUMPS, SPITE, EVEN]
    flags = [field.name for field in attrs.fields(king.Config) if field.type is bool]
    options = {name: rng.random() < 0.5 for name in flags} | {
        "schedule": rng.choices(entries, k=rng.randint(1, 7)),
        "house_rules": rng.sample(RULES, rng.randint(0, 4)),
        "first_dealer": rng.randrange(4),
        "max_bid": 3,
    }
    return king.Config(**options | fixed)


def any_match(seed, config=None, **fixed):
    """Random moves, with a timeout for a fifth of those that are not cards."""
    rng = random.Random(seed)
    record = Record.start(king, config or any_config(rng, **fixed), seed=seed)
    while not (state := record.replay()).is_over:
        times_out = rng.random() < (0.02 if state.phase == "play" else 0.2)
        move = king.Timeout() if times_out else rng.choice(king.legal_actions(state))
        record = record.appended(move)
    return record
