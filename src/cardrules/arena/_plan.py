"""All that decides a run's matches, which is all that a worker needs."""

import functools
import hashlib
from collections.abc import Iterable
from typing import Any

import attrs

from cardrules._core.dealing import seed_or_drawn
from cardrules._core.errors import ConfigError, shown
from cardrules._core.numbers import checked_whole
from cardrules._core.protocols import AnyGame, Game, GameState
from cardrules._hosting.record import Record
from cardrules.arena._limit import Limit
from cardrules.arena._lineup import Lineup
from cardrules.arena._seating import Schedule, Seating

_PLAYED_BY = ("name", "new_game", "players", "apply", "step", "legal_actions", "view")


def _as_max_rounds(rounds: int) -> int:
    return checked_whole("max_rounds", rounds, 1)


@attrs.frozen
class Plan:
    example: GameState
    """Any state of the game with its config, since a game itself need not pickle."""
    lineup: Lineup
    schedule: Schedule
    seed: int = attrs.field(converter=seed_or_drawn, repr=False)
    max_rounds: int = attrs.field(converter=_as_max_rounds)
    limit: Limit | None
    keeps_records: bool

    @property
    def game(self) -> AnyGame:
        return self.example.game

    def seed_for(self, *purpose: object) -> int:
        """A one-way function, so that no seed tells anything of another, or of the run's."""
        text = ":".join(map(str, ("cardrules.arena", self.seed, *purpose)))
        return int.from_bytes(hashlib.sha256(text.encode("ascii")).digest(), "big")

    def seatings(self, deal: int) -> list[Seating]:
        return self.schedule.seatings(self.seed_for("seatings"), deal)

    def record(self, deal: int, actions: Iterable[Any]) -> Record[Any, Any]:
        start = Record.start(self.game, self.example.config, seed=self.seed_for("deal", deal))
        return functools.reduce(Record.appended, actions, start)


def example_state(game: AnyGame, config: object) -> GameState:
    """Workers, records and bots take the game from a state, so a state must know the right one."""
    if not isinstance(game, Game):
        raise ConfigError(f"game takes a game, not {shown(game)}. Pass its module, not its name.")
    state: GameState = game.new_game(game.Config() if config is None else config, seed=0)
    known = state.game
    if known == game or _are_twins(known, game):
        return state
    for member in _PLAYED_BY:
        if getattr(game, member) != getattr(known, member):
            raise TypeError(
                f"A state of {game.name} must have it as its game, but {shown(game)} makes states "
                f"of a game with another {member}. To change a rule, use house_rules."
            )
    return state


def _are_twins(one: object, other: object) -> bool:
    """Whether they are of one class, with equal attributes."""
    return type(one) is type(other) and getattr(one, "__dict__", 0) == getattr(other, "__dict__", 0)
