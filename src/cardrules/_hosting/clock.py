"""A table's clock and ticket, for a game that is ``Clocked`` and for one that is not."""

import contextlib
import math
import numbers
from typing import Any

from cardrules._core.errors import ConfigError, shown
from cardrules._core.protocols import AnyGame, Clocked
from cardrules._hosting.entries import TableEntry, TakeBack
from cardrules._hosting.record import Record

_RECENT = 32
_CLOCKED = [name for name in vars(Clocked) if name[0] != "_"]
_MOST_SECONDS = 1e11
"""As seconds this is in the year 5138, and as milliseconds in 1973."""


def check_members(game: AnyGame) -> None:
    """Refuse a game that has only a part of ``Clocked``."""
    missing = [name for name in _CLOCKED if not hasattr(game, name)]
    if 0 < len(missing) < len(_CLOCKED):
        raise ConfigError(
            f"{game.name} has only a part of Clocked. Give it {' and '.join(missing)} too."
        )


def _finite(number: float) -> float | None:
    if isinstance(number, numbers.Real) and not isinstance(number, bool):
        with contextlib.suppress(OverflowError):
            if math.isfinite(number):
                return float(number)
    return None


def checked_time(now: float) -> float:
    if (time := _finite(now)) is None:
        raise ConfigError(
            f"now takes seconds since the epoch, as a finite number, not {shown(now)}."
        )
    if abs(time) >= _MOST_SECONDS:
        raise ConfigError(
            f"now takes seconds since the epoch, and {shown(now)} is thousands of years from it. "
            "If that is in milliseconds, divide it by 1000."
        )
    return time


def checked_break(seconds: float) -> float:
    if (length := _finite(seconds)) is None or length < 0:
        raise ConfigError(f"break_seconds takes a finite number from 0 up, not {shown(seconds)}.")
    return length


def deadline(state: Any, start: float) -> float | None:
    """When a clock that starts at ``start`` runs out in this state."""
    if state.is_over or not hasattr(state.game, "seconds_allowed"):
        return None
    seconds: float | None = state.game.seconds_allowed(state)
    return None if seconds is None else start + seconds


def is_between_deals(record: Record) -> bool:
    """Whether the last action that stands ended a deal, so that another is about to begin."""
    return 0 < record._deal_start == len(record.actions)


def restarts(before: Any, action: object, after: object) -> bool:
    """Whether the action gives a new clock and a new ticket. A timeout always does."""
    game = before.game
    if not hasattr(game, "restarts_clock"):
        return True
    return bool(game.restarts_clock(before, action, after) or action == game.timeout_action())


def ticket(record: Record) -> int:
    """The count of entries up to the last one that restarted the clock, which only ever grows."""
    to_pass = len(record.actions) - _actions_to_last_restart(record)
    for back, entry in enumerate(reversed(record.entries)):
        is_action = not isinstance(entry, TableEntry)
        if isinstance(entry, TakeBack) or (is_action and not to_pass):
            return len(record.entries) - back
        to_pass -= is_action
    return 0


def _actions_to_last_restart(record: Record) -> int:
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
