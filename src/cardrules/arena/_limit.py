"""The limit on a move's time."""

import math
import numbers
import secrets
import threading

import attrs

from cardrules._core.errors import ConfigError, shown

STARTUP_SECONDS = 20

_this_thread = threading.local()


def checked_number(name: str, value: float, *, may_be_zero: bool = False) -> float:
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not (is_number and 0 <= value < math.inf and (value or may_be_zero)):
        least = "from 0" if may_be_zero else "above 0"
        raise ConfigError(f"{name} takes a number {least}, not {shown(value)}.")
    return float(value)


@attrs.frozen
class Limit:
    move_seconds: float
    startup_seconds: float
    _run: str = attrs.Factory(secrets.token_hex)

    def next_move(self, entrant: int) -> float:
        """The seconds for it. A bot's first on each worker has extra, to load and to compile."""
        if getattr(_this_thread, "run", None) != self._run:
            _this_thread.run, _this_thread.started = self._run, set()
        has_started = entrant in _this_thread.started
        _this_thread.started.add(entrant)
        return self.move_seconds + (0 if has_started else self.startup_seconds)


def limit_of(move_seconds: float | None, startup_seconds: float) -> Limit | None:
    startup = checked_number("startup_seconds", startup_seconds, may_be_zero=True)
    if move_seconds is None:
        return None
    return Limit(checked_number("move_seconds", move_seconds), startup)
