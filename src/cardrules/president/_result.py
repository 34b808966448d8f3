"""How a round ended: places, titles and points."""

from enum import StrEnum
from typing import final

import attrs

from cardrules.president._config import Config, points_by_place


class Title(StrEnum):
    """P16: what a place is called. Three players have no vices."""

    PRESIDENT = "president"
    VICE_PRESIDENT = "vice_president"
    NEUTRAL = "neutral"
    VICE_SCUM = "vice_scum"
    SCUM = "scum"


@final
@attrs.frozen
class Result:
    """One finished round."""

    deal_number: int
    """Which round, counted from 0."""
    ranking: tuple[int, ...]
    """The seats from first to last."""
    titles: tuple[Title, ...]
    """Each seat's title."""
    scores: tuple[int, ...]
    """Each seat's points."""
    penalised: tuple[int, ...]
    """The seats that were sent down for finishing on a foul, in the order that they did so."""


def title_of(players: int, place: int) -> Title:
    """The title for a place counted from 0."""
    from_bottom, titled = players - 1 - place, min(players // 2, 2)
    if place < titled:
        return (Title.PRESIDENT, Title.VICE_PRESIDENT)[place]
    if from_bottom < titled:
        return (Title.SCUM, Title.VICE_SCUM)[from_bottom]
    return Title.NEUTRAL


def titles_in(ranking: tuple[int, ...]) -> tuple[Title, ...]:
    """Each seat's title."""
    return tuple([title_of(len(ranking), ranking.index(seat)) for seat in range(len(ranking))])


def result_of(
    config: Config, deal_number: int, ranking: tuple[int, ...], penalised: tuple[int, ...]
) -> Result:
    points = points_by_place(config)
    scores = tuple([points[ranking.index(seat)] for seat in range(config.players)])
    return Result(deal_number, ranking, titles_in(ranking), scores, penalised)
