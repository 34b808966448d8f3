"""The lines of a record that are the table's own. No game ever sees one."""

from typing import Any, TypeAlias, final

import attrs

from cardrules._core.actions import split_action
from cardrules._core.errors import FormatError
from cardrules._core.options import checked_whole
from cardrules._core.protocols import AnyGame


@final
@attrs.frozen
class Pause:
    """The host stopped the clock: ``pause``."""

    def __str__(self) -> str:
        return "pause"


@final
@attrs.frozen
class Unpause:
    """The host let play go on: ``unpause``."""

    def __str__(self) -> str:
        return "unpause"


def _as_count(count: int) -> int:
    return checked_whole("The count of actions to take back", count, 1, None)


@final
@attrs.frozen
class TakeBack:
    """The host withdrew the last ``count`` actions: ``take back 2``."""

    count: int = attrs.field(converter=_as_count)

    def __str__(self) -> str:
        return f"take back {self.count}"


TableEntry: TypeAlias = Pause | Unpause | TakeBack
"""An entry of a record that is not an action of its game."""


def parse_entry(game: AnyGame, text: str) -> Any:
    """An action of the game or, failing that, an entry of the table's."""
    try:
        return game.parse_action(text)
    except ValueError:
        match split_action(text):
            case ["pause"]:
                return Pause()
            case ["unpause"]:
                return Unpause()
            case ["take", "back", int(count)]:
                return TakeBack(count)
            case ["take", "back", *_] | ["takeback", *_]:
                raise FormatError(
                    "Say how many actions to take back, as in: take back 2."
                ) from None
        raise
