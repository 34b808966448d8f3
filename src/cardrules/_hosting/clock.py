"""A table's clock and ticket, for a game that is ``Clocked`` and for one that is not."""

import contextlib
import math
import numbers
from typing import Any

from cardrules._core.errors import ConfigError, shown
from cardrules._hosting.record import Record

_RECENT = 32


def checked_time(now: float) -> float:
    if isinstance(now, numbers.Real) and not isinstance(now, bool):
        with contextlib.suppress(OverflowError):
            if math.isfinite(now):
                return float(now)
    raise ConfigError(f"now takes seconds since the epoch, as a finite number, not {shown(now)}.")


def deadline(state: Any, start: float) -> float | None:
    """When a clock that starts at ``start`` runs out in this state."""
    if state.is_over or not hasattr(state.game, "seconds_allowed"):
        return None
    seconds: float | None = state.game.seconds_allowed(state)
    return None if seconds is None else start + seconds


def restarts(before: Any, action: object, after: object) -> bool:
    """Whether the action gives a new clock and a new ticket. A timeout always does."""
    game = before.game
    if not hasattr(game, "restarts_clock"):
        return True
    return bool(game.restarts_clock(before, action, after) or action == game.timeout_action())


def ticket(record: Record) -> int:
    """The count of actions up to the last one that restarted the clock."""
    for start in (max(len(record.actions) - _RECENT, 0), 0):
        state, found = record._state_at(start), 0
        for count, action in enumerate(record.actions[start:], start + 1):
            before, state = state, record.game.apply(state, action)
            if restarts(before, action, state):
                found = count
        if found:
            break
    return found
