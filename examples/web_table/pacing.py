"""How long the bots wait, so that people can follow the play and win a race."""

import random
from collections.abc import Iterable

from cardrules import Record

from .games import GAMES

BREAK_SECONDS = 3.0
"""To read the scores. It is added to the first clock of each later deal."""


def pause(record: Record, events: Iterable[object], rng: random.Random) -> float:
    """The seconds from these events to the next bot's move."""
    game, kinds = GAMES[record.game.name], set(map(type, events))
    thinking = rng.uniform(1.8, 3.2) if game.is_race(record.config, kinds) else 0.9
    return thinking + float(sum(game.READING_SECONDS.get(kind, 0) for kind in kinds))
