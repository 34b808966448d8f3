"""King's duties, and the means to write your own. Pass them as ``Config(house_rules=[...])``."""

from cardrules._core.cards import as_card, as_cards, as_rank, as_ranks
from cardrules.king.rules._hooks import Demand, Rule, Trick
from cardrules.king.rules._must_drop import MustDrop
from cardrules.king.rules._must_overtrump import MustOvertrump
from cardrules.king.rules._must_shed import MustShed
from cardrules.king.rules._must_trump import MustTrump

__all__ = [
    "Demand",
    "MustDrop",
    "MustOvertrump",
    "MustShed",
    "MustTrump",
    "Rule",
    "Trick",
    "as_card",
    "as_cards",
    "as_rank",
    "as_ranks",
]
