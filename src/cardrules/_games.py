"""Our games, and finding the game that stored data names."""

from collections.abc import Iterable

from cardrules import king, president
from cardrules._core.errors import FormatError, nearest, shown
from cardrules._core.protocols import AnyGame


class _Games(tuple[AnyGame, ...]):
    """As a default in ``help()``, it shows the games' names rather than their files' paths."""

    def __repr__(self) -> str:
        return f"({', '.join(game.name for game in self)})"


OUR_GAMES: tuple[AnyGame, ...] = _Games((president, king))


def game_named(name: str, games: Iterable[AnyGame]) -> AnyGame:
    known = {game.name: game for game in games}
    if name not in known:
        raise FormatError(f"There is no game {shown(name)}. {nearest(name, known)}")
    return known[name]
