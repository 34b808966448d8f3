"""A view as plain data, which is how JSON and pickle store it."""

import attrs

from cardrules._core.cards import Card
from cardrules._core.witness import restored, snapshot_of
from cardrules.president._actions import Move, Play
from cardrules.president._config import Config
from cardrules.president._events import Exchanged, Result, Title, WentOut
from cardrules.president._round import HistoryEntry, Phase, Start
from cardrules.president._state import View
from cardrules.president._witness import witness_of

PROPERTIES = {"is_over": bool, "top": Play | None, "titles": tuple[Title, ...], "owed": int}
"""What JSON holds beside the snapshot, so that a screen need not work it out."""


@attrs.frozen(kw_only=True)
class Snapshot:
    """Each field is the view's of that name. Those with a default may be left out when read."""

    seat: int | None
    config: Config
    deal_number: int
    phase: Phase
    to_act: tuple[int, ...]
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    legal_actions: tuple[Move, ...]
    trick: tuple[Play, ...]
    passed: tuple[int, ...]
    revolution: bool
    bound: bool
    opener: int
    to_give: int
    finished: tuple[WentOut, ...]
    exchanges: tuple[Exchanged, ...]
    history: tuple[HistoryEntry, ...]
    previous_ranking: tuple[int, ...]
    scores: tuple[int, ...]
    last_result: Result | None
    winners: tuple[int, ...]
    reversed_for_trick: bool = False
    marks: frozenset[str] = frozenset()
    start: Start | None = None
    clockwise: bool = True
    forfeited: tuple[Card, ...] = ()


def snapshot(view: View) -> Snapshot:
    return snapshot_of(view, Snapshot)


def restore(stored: Snapshot) -> View:
    return restored(stored, lambda seen: witness_of(seen).view())
