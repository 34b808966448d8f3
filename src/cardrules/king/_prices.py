"""What a hand pays and charges, in the form that the engine, the kernels and the bots read."""

from collections.abc import Sequence

import attrs

from cardrules._core.cards import DECK
from cardrules.king import _rules as rules


@attrs.frozen
class Prices:
    by_trick: tuple[int, ...]
    """The points for each trick, from the first."""
    by_card: tuple[int, ...]
    """The points for each card, in the deck's order."""
    start: int
    """What each seat has before it takes anything."""
    tricks: int
    """The tricks that score, as a mask."""
    cards: int
    """The cards that score."""
    costly: int
    """The cards that cost points."""
    count: int
    """How many tricks and cards score."""
    each: int
    """What every one of them scores, or 0 if they differ."""
    of_tricks: int
    """The sum of the tricks' own prices."""
    gains: int
    """The sum of the prices above 0: the most that one seat can add to ``start``."""
    losses: int
    """The sum of the prices below 0."""


def prices_of(by_trick: Sequence[int], by_card: Sequence[int], start: int = 0) -> Prices:
    scoring = [points for points in (*by_trick, *by_card) if points]
    return Prices(
        by_trick=tuple(by_trick),
        by_card=tuple(by_card),
        start=start,
        tricks=sum(1 << number for number, points in enumerate(by_trick) if points),
        cards=sum(1 << bit for bit, points in enumerate(by_card) if points),
        costly=sum(1 << bit for bit, points in enumerate(by_card) if points < 0),
        count=len(scoring),
        each=scoring[0] if len(set(scoring)) == 1 else 0,
        of_tricks=sum(by_trick),
        gains=sum(points for points in scoring if points > 0),
        losses=sum(points for points in scoring if points < 0),
    )


UP = prices_of([rules.UP_TRICK] * rules.TRICKS, [0] * len(DECK))
"""K15: a festa played up, or one whose direction is still open."""
DOWN = prices_of([-rules.DOWN_TRICK] * rules.TRICKS, [0] * len(DECK), rules.DOWN_START)
