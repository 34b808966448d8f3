"""All that the rest of the package may use of President's engine, beyond its public names."""

from cardrules.president import _masks, _refusals, _seats
from cardrules.president._config import MOST_PLAYERS, exchange_sizes, points_by_place, suits_matter
from cardrules.president._masks import (
    BOTH_JOKERS,
    CLUBS,
    JOKER,
    NATURALS,
    cards_of_rank,
    count_by_rank,
    pack,
    ranks_with,
    sets_in,
    strongest_cards,
    weakest_cards,
)
from cardrules.president._moves import PASSES
from cardrules.president._pack import RANKS, pack_with
from cardrules.president._sample import quick_sampler, quick_worlds
from cardrules.president._seats import (
    NOBODY,
    next_opener,
    next_turn,
    place_taken,
    quick_actors,
    round_is_over,
)

mask_of, cards_in = pack_with(2).set_of, pack_with(2).cards_in

__all__ = [
    "BOTH_JOKERS",
    "CLUBS",
    "JOKER",
    "MOST_PLAYERS",
    "NATURALS",
    "NOBODY",
    "PASSES",
    "RANKS",
    "_masks",
    "_refusals",
    "_seats",
    "cards_in",
    "cards_of_rank",
    "count_by_rank",
    "exchange_sizes",
    "mask_of",
    "next_opener",
    "next_turn",
    "pack",
    "place_taken",
    "points_by_place",
    "quick_actors",
    "quick_sampler",
    "quick_worlds",
    "ranks_with",
    "round_is_over",
    "sets_in",
    "strongest_cards",
    "suits_matter",
    "weakest_cards",
]
