"""What stands above and below a match: its options, and its score sheet."""

from collections.abc import Mapping
from typing import Any

from cardrules import AnyGame, GameState, lobby
from cardrules._cli.games import display_of
from cardrules._cli.phrasing import glued
from cardrules._cli.screen import Screen


def heading(screen: Screen, game: AnyGame, config: Any, bots: Mapping[int, str]) -> None:
    """The game, who sits where, each option that is not at its default, and each house rule."""
    screen.show([screen.rule(screen.text(f"label.{game.name}"))])
    seats = [
        glued(f"{seat} {name} ({bots[seat]})" if seat in bots else f"{seat} {name}")
        for seat, name in enumerate(screen.names)
    ]
    screen.say(screen.text("tell.seats", list=", ".join(seats)))
    for setting in lobby.describe(game, config, language=screen.language):
        if (setting.name, setting.text) != ("turn_seconds", "none"):
            screen.say(str(setting))


def score_sheet(screen: Screen, state: GameState) -> None:
    """A row for each finished deal, then the totals. It reads nothing hidden."""
    if state.results:
        display_of(state.game).score_sheet(screen, state)
    else:
        screen.say(screen.text("tell.no_scores"))
