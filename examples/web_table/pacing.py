"""How long the bots wait, so that people can follow the play and win a race."""

import random
from collections.abc import Iterable

from cardrules import Record, display
from cardrules.display import Kind

BREAK_SECONDS = 3.0
"""To read the scores. It is added to the first clock of each later deal."""
READING_SECONDS = {Kind.DEAL: 2.5, Kind.TRICK: 0.8, Kind.NEWS: 1.0, Kind.PASS: -0.4}
"""What each kind of event adds to a pause."""


def pause(record: Record, events: Iterable[object], rng: random.Random) -> float:
    """The seconds from these events to the next bot's move."""
    shows = display.of(record.game)
    kinds = set(map(shows.kind, events))
    is_race = shows.is_race(record.config) and Kind.PASS not in kinds
    thinking = rng.uniform(1.8, 3.2) if is_race else 0.9
    return thinking + sum(READING_SECONDS.get(kind, 0) for kind in kinds)
