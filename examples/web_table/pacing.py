"""How long the bots wait, so that people can follow the play and win a race."""

import random
from collections.abc import Iterable

from cardrules import king, president

READING_SECONDS: dict[type, float] = {
    president.Passed: -0.4,
    president.Skipped: 0.8,
    president.Revolution: 1.2,
    president.TrickClosed: 0.7,
    president.Dealt: 2.5,
    king.TrickWon: 1.0,
    king.Declared: 1.5,
    king.Dealt: 2.5,
}


def pause(config: object, events: Iterable[object], rng: random.Random) -> float:
    """The seconds from these events to the next bot's move."""
    kinds = set(map(type, events))
    quick = isinstance(config, president.Config) and config.mode is president.Mode.QUICK
    thinking = rng.uniform(1.8, 3.2) if quick and president.Passed not in kinds else 0.9
    return thinking + sum(READING_SECONDS.get(kind, 0) for kind in kinds)
