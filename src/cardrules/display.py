"""What a position shows and asks, as plain data for a screen of your own.

The terminal and the pictures draw from the same data, so a game that has a :class:`Display` as
its ``parts.display`` gets both.
"""

from collections.abc import Sequence
from typing import Any

from cardrules._core.display import (
    Display,
    Kind,
    Play,
    Row,
    Scene,
    Seat,
    Transfer,
    Words,
    display_of,
    words_for,
)
from cardrules._core.protocols import AnyGame, GameState, GameView
from cardrules._core.refusals import checked_game, wrong_type
from cardrules.messages import ENGLISH, Language
from cardrules.messages._language import checked_language

__all__ = [
    "Display",
    "Kind",
    "Play",
    "Row",
    "Scene",
    "Seat",
    "Transfer",
    "Words",
    "of",
    "rows",
    "scene",
]


def of(game: AnyGame) -> Display:
    """The game's display. A game that has none raises :class:`~cardrules.ConfigError`."""
    return display_of(checked_game(game))


def scene(view: GameView[Any], *, names: Sequence[str] = (), language: Language = ENGLISH) -> Scene:
    """What the view shows and asks. It is made from the view alone, so its seat may see all of it.

    ``names`` are the seats' names in order. A seat that has none is called by its number.

    >>> from cardrules import display, king
    >>> shown = display.scene(king.view(king.new_game(seed=7), 1))
    >>> shown.title, shown.caption, shown.prompt
    ('Hand 1 of 10', 'No tricks', 'Your turn. Each trick costs 20.')
    """
    game: Any = getattr(view, "game", None)
    if game is None or not isinstance(view, game.View):
        raise wrong_type(view, "a view")
    say = words_for(game, game.players(view.config), names, checked_language(language))
    return of(game).scene(view, say)


def rows(state: GameState, *, names: Sequence[str] = (), language: Language = ENGLISH) -> list[Row]:
    """The rows of the score sheet. They hold no card, so every seat may see them."""
    game: Any = getattr(state, "game", None)
    if game is None or not isinstance(state, game.State):
        raise wrong_type(state, "a state")
    say = words_for(game, len(state.scores), names, checked_language(language))
    return of(game).rows(state, say)
