"""What both frameworks ask of a game."""

from typing import Any, TypeAlias

from cardrules import king, president
from cardrules._core.cards import cards_text
from cardrules._core.errors import ConfigError, shown
from cardrules._core.protocols import AnyGame
from cardrules._games import OUR_GAMES

Config: TypeAlias = president.Config | king.Config

GAMES = {game.name: game for game in OUR_GAMES}


def first_state(game: AnyGame, config: Config | None) -> Any:
    """A checked state, whose cards mean nothing."""
    if game not in OUR_GAMES:
        raise ConfigError(f"game takes cardrules.president or cardrules.king, not {shown(game)}.")
    return game.new_game(game.Config() if config is None else config, seed=0)


def full_text(state: president.State | king.State) -> str:
    """The position with every hand, for a person who watches or debugs."""
    contract = f" ({state.contract})" if isinstance(state, king.State) else ""
    lines = [f"deal {state.deal_number}{contract}, {state.phase}"]
    for seat, hand in enumerate(state.hands):
        lines.append(f"seat {seat}, {state.scores[seat]} points: {cards_text(hand)}".rstrip())
    return "\n".join([*lines, f"history: {', '.join(map(str, state.history))}".rstrip()])
