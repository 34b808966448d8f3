"""Whole numbers from callers and from text."""

import operator
import re

from cardrules._core.errors import ConfigError, shown

_WHOLE = re.compile(r"[-+]?[0-9]{1,100}")


def plain_int(value: int) -> int:
    """Turn NumPy's integers and the like into ``int``. Anything else is left for a check."""
    if type(value) is int or isinstance(value, bool):
        return value
    try:
        return int(operator.index(value))
    except TypeError:
        return value


def whole_in(text: str) -> int | None:
    """The whole number that ``text`` spells, if any."""
    return int(text) if _WHOLE.fullmatch(text) else None


def checked_whole(name: str, value: int, low: int, high: int | None = None) -> int:
    """``value`` as an ``int`` from ``low`` to ``high``, or a :class:`ConfigError` naming it."""
    number = plain_int(value)
    if type(number) is not int or number < low or (high is not None and number > high):
        limit = "" if high is None else f" to {high}"
        raise ConfigError(f"{name} takes a whole number from {low}{limit}, not {shown(value)}.")
    return number
