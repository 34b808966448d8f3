"""President: be the first to play all your cards.

This module is itself the :class:`~cardrules.Game`: pass it wherever one is asked for.
"""

from cardrules.president import rules
from cardrules.president._actions import (
    Abandon,
    Action,
    End,
    Give,
    Move,
    Pass,
    Play,
    Timeout,
    abandon_action,
    parse_action,
    seat_of,
    timeout_action,
)
from cardrules.president._config import Config, Mode, Opener, players
from cardrules.president._engine import apply, deal_event, new_game, step
from cardrules.president._events import (
    Abandoned,
    Bound,
    CloseReason,
    Dealt,
    DirectionChanged,
    Discarded,
    Event,
    Exchanged,
    HandedOn,
    MatchEnded,
    Passed,
    PassedOver,
    Played,
    Result,
    Revolution,
    Scored,
    Skipped,
    TimedOut,
    Title,
    TrickClosed,
    WentOut,
)
from cardrules.president._pack import by_strength, strength
from cardrules.president._parts import Parts
from cardrules.president._plays import action_key
from cardrules.president._position import position, reseat
from cardrules.president._presets import PRESETS
from cardrules.president._refusals import Refusal
from cardrules.president._round import HistoryEntry, Phase, Start
from cardrules.president._sample import sample
from cardrules.president._snapshot import Snapshot, locate_cards, restore, snapshot
from cardrules.president._state import (
    State,
    View,
    legal_actions,
    restarts_clock,
    seconds_allowed,
    transposition_key,
    view,
    why_illegal,
)
from cardrules.president._witness import view_from

name = "president"
"""How records and JSON name this game."""
parts = Parts()
"""What each shared feature needs of this game."""

__all__ = [
    "PRESETS",
    "Abandon",
    "Abandoned",
    "Action",
    "Bound",
    "CloseReason",
    "Config",
    "Dealt",
    "DirectionChanged",
    "Discarded",
    "End",
    "Event",
    "Exchanged",
    "Give",
    "HandedOn",
    "HistoryEntry",
    "MatchEnded",
    "Mode",
    "Move",
    "Opener",
    "Pass",
    "Passed",
    "PassedOver",
    "Phase",
    "Play",
    "Played",
    "Refusal",
    "Result",
    "Revolution",
    "Scored",
    "Skipped",
    "Snapshot",
    "Start",
    "State",
    "TimedOut",
    "Timeout",
    "Title",
    "TrickClosed",
    "View",
    "WentOut",
    "abandon_action",
    "action_key",
    "apply",
    "by_strength",
    "deal_event",
    "legal_actions",
    "locate_cards",
    "name",
    "new_game",
    "parse_action",
    "players",
    "position",
    "reseat",
    "restarts_clock",
    "restore",
    "rules",
    "sample",
    "seat_of",
    "seconds_allowed",
    "snapshot",
    "step",
    "strength",
    "timeout_action",
    "transposition_key",
    "view",
    "view_from",
    "why_illegal",
]
