"""All that decides a run's matches, which is all that a worker needs."""

import functools
import hashlib
from collections.abc import Iterable
from typing import Any

import attrs

from cardrules._core.dealing import seed_or_drawn
from cardrules._core.options import checked_whole
from cardrules._core.protocols import AnyGame, GameState
from cardrules._hosting.record import Record
from cardrules.arena._limit import Limit
from cardrules.arena._lineup import Lineup
from cardrules.arena._seating import Schedule, Seating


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
