"""All that the rest of the package may use of President's engine, beyond its public names.

The bots, the arrays and the compiled code work on the engine's masks and tables for speed. They
import them from here alone, so anything that is not listed can change without a look elsewhere.
"""

from cardrules.president import _masks, _refusals, _seats
from cardrules.president._actions import sameness
from cardrules.president._answers import why_no_answer
from cardrules.president._cards import RANKS, cards_in, mask_of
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
from cardrules.president._moves import shared_give
from cardrules.president._plays import PASSES, groups, plays_in, shared_play
from cardrules.president._sample import quick_sampler, quick_worlds
from cardrules.president._seats import (
    NOBODY,
    next_opener,
    next_turn,
    place_taken,
    quick_actors,
    round_is_over,
)
from cardrules.president._shapes import (
    NO_SHAPE,
    SHORTEST_SEQUENCE,
    WITHOUT_SUITS,
    key_of,
    sequence,
    set_key,
    shape_of,
)
from cardrules.president._tables import Edge, Node, Table, table_for
from cardrules.president._view import node_of, unplayed
from cardrules.president.rules._pile import run_after

__all__ = [
    "BOTH_JOKERS",
    "CLUBS",
    "JOKER",
    "MOST_PLAYERS",
    "NATURALS",
    "NOBODY",
    "NO_SHAPE",
    "PASSES",
    "RANKS",
    "SHORTEST_SEQUENCE",
    "WITHOUT_SUITS",
    "Edge",
    "Node",
    "Table",
    "_masks",
    "_refusals",
    "_seats",
    "cards_in",
    "cards_of_rank",
    "count_by_rank",
    "exchange_sizes",
    "groups",
    "key_of",
    "mask_of",
    "next_opener",
    "next_turn",
    "node_of",
    "pack",
    "place_taken",
    "plays_in",
    "points_by_place",
    "quick_actors",
    "quick_sampler",
    "quick_worlds",
    "ranks_with",
    "round_is_over",
    "run_after",
    "sameness",
    "sequence",
    "set_key",
    "sets_in",
    "shape_of",
    "shared_give",
    "shared_play",
    "strongest_cards",
    "suits_matter",
    "table_for",
    "unplayed",
    "weakest_cards",
    "why_no_answer",
]
