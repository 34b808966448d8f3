"""Following a deal as one seat saw it, with no other hand known.

A game moves its own engine along with made-up hands for the other seats, which fit each move as
it comes. The seat's view shows nothing of them. ``sample`` then says whether any one deal fits all
the moves together.
"""

import bisect
import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from cardrules._core.dealing import in_order
from cardrules._core.errors import ConfigError, FormatError, IllegalAction, shown

S = TypeVar("S")

ENDS_THE_DEAL = "It ends the deal. Start the next view from the seat's new cards."
NEEDS_THE_MOVE = "What a timeout does here depends on a hand. Give the move that it made."


def steps_of(history: Iterable[object]) -> list[object]:
    """A text may hold several steps, with a line break or a semicolon between them."""
    if isinstance(history, str):
        lines = history.replace(";", "\n").splitlines()
        return [line.strip() for line in lines if line.strip()]
    if not in_order(history):
        raise ConfigError(f"history takes a list of moves, not {shown(history)}.")
    return list(history)


def last_view(
    state: S, steps: Sequence[object], advance: Callable[[S, int], S], view: Callable[[S], Any]
) -> Any:
    """``advance(state, index)`` takes one step, or raises ``IllegalAction`` or ``FormatError``."""
    states, cause = [state], None
    try:
        for index in range(len(steps)):
            states.append(advance(states[-1], index))
    except (IllegalAction, FormatError) as error:
        cause = str(error)

    def is_impossible(state: S) -> bool:
        seen = view(state)
        try:
            seen.game.sample(seen, random.Random(0))
        except FormatError:
            return True
        return False

    index = len(states) - 1
    if is_impossible(states[-1]):
        index = bisect.bisect_left(states, True, hi=index, key=is_impossible) - 1
        cause = "No deal allows it after what the seat has seen so far."
    if index < 0:
        raise ConfigError("No deal fits what is said of the seat's cards before the first move.")
    if cause:
        raise FormatError(f"history[{index}], {shown(str(steps[index]))}, is refused. {cause}")
    return view(states[-1])
