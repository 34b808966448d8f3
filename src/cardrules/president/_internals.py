"""All that the rest of the package may use of President's engine, beyond its public names."""

from cardrules.president import _refusals
from cardrules.president._config import MOST_PLAYERS, exchange_sizes, points_by_place, suits_matter
from cardrules.president._moves import PASSES
from cardrules.president._pack import JOKER, RANKS, pack_with
from cardrules.president._parts import masks as _masks
from cardrules.president._parts.masks import (
    BOTH_JOKERS,
    CLUBS,
    NATURALS,
    cards_of_rank,
    count_by_rank,
    pack,
    ranks_with,
    sets_in,
    strongest_cards,
    weakest_cards,
)
from cardrules.president._sample import quick_sampler, quick_worlds

mask_of, cards_in = pack_with(2).set_of, pack_with(2).cards_in

__all__ = [
    "BOTH_JOKERS",
    "CLUBS",
    "JOKER",
    "MOST_PLAYERS",
    "NATURALS",
    "PASSES",
    "RANKS",
    "_masks",
    "_refusals",
    "cards_in",
    "cards_of_rank",
    "count_by_rank",
    "exchange_sizes",
    "mask_of",
    "pack",
    "points_by_place",
    "quick_sampler",
    "quick_worlds",
    "ranks_with",
    "sets_in",
    "strongest_cards",
    "suits_matter",
    "weakest_cards",
]
