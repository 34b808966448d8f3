"""Records, workers and bots take the game from a state, so a state must know the right one.

An object that forwards to another game makes that game's states. If it has a rule of its own, the
other's would be played in its place.
"""

from typing import Any

from cardrules._core.errors import ConfigError, shown
from cardrules._core.protocols import AnyGame, Game

_RULES = ("new_game", "players", "apply", "step", "legal_actions", "why_illegal", "view")


def example_state(game: AnyGame, config: object) -> Any:
    """A checked first state, whose cards mean nothing. Unlike a module, it can be pickled."""
    if not isinstance(game, Game):
        raise ConfigError(f"game takes a game, not {shown(game)}. Pass its module, not its name.")
    state = game.new_game(game.Config() if config is None else config, seed=0)
    check_own_state(game, state)
    return state


def check_own_state(game: AnyGame, state: Any) -> None:
    known = state.game
    if known == game or _are_twins(known, game):
        return
    demand = f"A state of {game.name} must have it as its game"
    if known.name != game.name:
        raise TypeError(f"{demand}, not {known.name}.")
    for rule in _RULES:
        if hasattr(game, rule) and getattr(game, rule) != getattr(known, rule):
            raise TypeError(
                f"{demand}, not one with another {rule}, which would be played in place of its "
                "own. To change a rule, use house_rules."
            )


def _are_twins(one: object, other: object) -> bool:
    """Whether they are of one class, with equal attributes."""
    return type(one) is type(other) and getattr(one, "__dict__", 0) == getattr(other, "__dict__", 0)
