"""Which way a game's scores count, for whatever plays to win it.

A game says so only through its ``winners``, so this finds out by finishing a match at random.
"""

import random
from collections.abc import Iterator
from typing import Any

from cardrules._core.autoplay import MAX_ROUNDS, acting_seat, end_if_due

_MOST_MATCHES, _MOST_MOVES = 10, 10_000
_ENOUGH = 3
"""So many wins by the lowest total, and none by another, are not taken for chance."""

_SIGNS: dict[tuple[type, str], int] = {}
"""By the states' class and the config's text, since a game or a config may be unhashable."""


def winning_sign(game: Any, config: object) -> int:
    """-1 if the lowest total wins a match under this config, and otherwise 1."""
    key = game.State, repr(config)
    if key not in _SIGNS:
        _SIGNS[key] = -1 if _lowest_wins(game, config) else 1
    return _SIGNS[key]


def _lowest_wins(game: Any, config: object) -> bool:
    wins = 0
    for end in _random_endings(game, config):
        lowest = min(end.scores)
        if any(end.scores[seat] > lowest for seat in end.winners):
            return False
        wins += bool(end.winners) and lowest < max(end.scores)
        if wins == _ENOUGH:
            break
    return wins > 0


def _random_endings(game: Any, config: object) -> Iterator[Any]:
    """The last states of a few matches, always the same ones. One that drags on ends the list."""
    rng = random.Random(0)
    for seed in range(_MOST_MATCHES):
        state = game.new_game(config, seed=seed)
        for _ in range(_MOST_MOVES):
            if state.is_over:
                break
            moves = game.legal_actions(state, acting_seat(state, rng), distinct=True)
            state = game.apply(state, end_if_due(state, MAX_ROUNDS) or rng.choice(moves))
        else:
            return
        yield state
