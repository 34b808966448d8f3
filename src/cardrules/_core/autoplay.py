"""What everything that plays by itself shares: who acts next, and when an open match ends."""

import random
from typing import Any

from cardrules._core.errors import FormatError
from cardrules._core.protocols import GameState, GameView

MAX_ROUNDS = 10
"""After this many deals, unless the caller says otherwise, a match with no limit gets ``end``."""


def acting_seat(state: GameState, rng: random.Random) -> int:
    """The seat to act or, where several may, one drawn evenly."""
    seats = state.to_act
    return seats[0] if len(seats) == 1 else rng.choice(seats)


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
