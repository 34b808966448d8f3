"""Finding the game that stored data names."""

from collections.abc import Iterable

from cardrules import king, president
from cardrules._core.errors import FormatError, shown
from cardrules._core.option_text import nearest
from cardrules._core.protocols import AnyGame

OUR_GAMES: tuple[AnyGame, ...] = (president, king)


def game_named(name: str, games: Iterable[AnyGame]) -> AnyGame:
    known = {game.name: game for game in games}
    if name not in known:
        raise FormatError(f"There is no game {shown(name)}. {nearest(name, known)}")
    return known[name]
