"""What everything that plays by itself shares: who acts, which moves are alike, and who wins."""

import functools
import inspect
import random
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from cardrules._core.errors import FormatError
from cardrules._core.protocols import GameState, GameView

MAX_ROUNDS = 10
"""After this many deals, unless the caller says otherwise, a match with no limit gets ``end``."""


def acting_seat(state: GameState, rng: random.Random) -> int:
    """The seat to act or, where several may, one drawn evenly."""
    seats = state.to_act
    return seats[0] if len(seats) == 1 else rng.choice(seats)


def out_of_turn_seats(state: GameState) -> tuple[int, ...]:
    """The seats that have a move though they are not in ``to_act``, such as a jump.

    Each is asked, and may wait, before a seat in ``to_act`` moves. They come by rising number from
    the seat to act and on round the table, so that no seat is always first. The answer shows
    something of their cards: keep it from the players.
    """
    to_act, players, legal_actions = state.to_act, len(state.scores), state.game.legal_actions
    if not to_act:
        return ()
    seats = (*range(to_act[0] + 1, players), *range(to_act[0]))
    return tuple([seat for seat in seats if seat not in to_act and legal_actions(state, seat)])


def random_mover(state: GameState, rng: random.Random) -> int:
    """The seat that moves next in random play. One that could move out of turn does, or waits."""
    for seat in out_of_turn_seats(state):
        if rng.random() < 0.5:
            return seat
    return acting_seat(state, rng)


def is_legal_move(answer: object, view: GameView[Any]) -> bool:
    """Whether a bot's answer is a legal move. ``in`` would also pass an array that holds one."""
    return any(isinstance(answer, type(move)) and move == answer for move in view.legal_actions)


def end_action(state: GameState) -> Any | None:
    """The host's ``end``, if the game has one and this match takes it: it has no limit."""
    try:
        end = state.game.parse_action("end")
    except FormatError:
        return None
    return end if state.game.why_illegal(state, end) is None else None


def end_if_due(state: GameState, max_rounds: int) -> Any | None:
    """The host's ``end``, once a match with no limit has finished ``max_rounds`` deals."""
    return end_action(state) if state.deal_number >= max_rounds else None


def action_key_under(game: Any, config: object) -> Callable[[Any], Hashable]:
    """The game's ``action_key``, given the config if it has a parameter of that name."""
    key: Callable[..., Hashable] = game.action_key
    return functools.partial(key, config=config) if _takes_config(key) else key


@functools.lru_cache(maxsize=64)
def _takes_config(key: Callable[..., Hashable]) -> bool:
    return "config" in inspect.signature(key).parameters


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
            moves = game.legal_actions(state, random_mover(state, rng), distinct=True)
            state = game.apply(state, end_if_due(state, MAX_ROUNDS) or rng.choice(moves))
        else:
            return
        yield state
