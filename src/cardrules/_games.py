"""Our games, and finding the game that stored data names or that a class belongs to."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from cardrules import king, president
from cardrules._core.annotations import cached, class_of, classes_in, has_fields
from cardrules._core.errors import FormatError, nearest, shown
from cardrules._core.protocols import AnyGame, Game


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


def plain_kinds(game: AnyGame) -> tuple[Any, ...]:
    """The classes whose instances do not know their game: config, actions, events and result.

    A game may have a ``ScoreSheet`` too.
    """
    kinds = (game.Config, *classes_in(game.Action), *classes_in(game.Event), *result_kinds(game))
    sheet = getattr(game, "ScoreSheet", None)
    return (*kinds, sheet) if has_fields(sheet) else kinds


def result_kinds(game: AnyGame) -> tuple[Any, ...]:
    """The game's ``Result``, which the protocol does not ask for."""
    result = getattr(game, "Result", None)
    return (result,) if has_fields(result) else ()


def is_ours(cls: Any) -> bool:
    return str(cls.__module__).startswith("cardrules.")


@cached
def home_of(cls: Any) -> AnyGame | None:
    """The game of a class, where that game is the module or a package that defines it."""
    name = cls.__module__
    while name:
        game = sys.modules.get(name)
        if isinstance(game, Game):
            others = (game.State, game.View, getattr(game, "Refusal", None))
            is_code = is_ours(cls) and issubclass(cls, StrEnum)  # Our rules have their own codes.
            if is_code or cls in (*map(class_of, plain_kinds(game)), *others):
                return game
        name = name.rpartition(".")[0]
    return None


def home_name(cls: Any) -> str | None:
    game = home_of(class_of(cls))
    return None if game is None else game.name
