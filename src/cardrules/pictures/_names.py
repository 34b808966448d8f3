"""The seats' names, as a picture can show them."""

from collections.abc import Iterable, Sequence, Set

from cardrules._core.errors import ConfigError, shown
from cardrules.messages import Language
from cardrules.pictures._svg import printable

_LONGEST_NAME = 24


def called(names: Sequence[str], players: int, language: Language) -> list[str]:
    """A name for every seat, short enough to leave room for the sentence round it."""
    in_order = isinstance(names, Iterable) and not isinstance(names, str | Set | dict)
    given = list(names) if in_order else None
    if given is None or len(given) > players or not all(isinstance(name, str) for name in given):
        raise ConfigError(f"names takes a list of up to {players} texts, not {shown(names)}.")
    plain = [printable(name) for name in given]
    brief = [name[: _LONGEST_NAME - 1] + "…" if name[_LONGEST_NAME:] else name for name in plain]
    return [language.seat(seat, brief) for seat in range(players)]
