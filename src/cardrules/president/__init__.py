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
    action_key,
    parse_action,
    seat_of,
)
from cardrules.president._cards import by_strength, strength
from cardrules.president._clock import restarts_clock, seconds_allowed, timeout_action
from cardrules.president._config import Config, Mode, Opener, players
from cardrules.president._engine import apply, step
from cardrules.president._events import (
    Abandoned,
    Bound,
    CloseReason,
    Dealt,
    Event,
    Exchanged,
    MatchEnded,
    Passed,
    PassedOver,
    Played,
    Revolution,
    Scored,
    Skipped,
    TimedOut,
    TrickClosed,
    WentOut,
)
from cardrules.president._moves import legal_actions
from cardrules.president._position import position, reseat
from cardrules.president._presets import PRESETS
from cardrules.president._refusals import Refusal
from cardrules.president._result import Result, Title
from cardrules.president._round import deal_event, new_game
from cardrules.president._sample import sample
from cardrules.president._snapshot import Snapshot, locate_cards, restore, snapshot
from cardrules.president._start import Start
from cardrules.president._state import HistoryEntry, Phase, State
from cardrules.president._transpositions import transposition_key
from cardrules.president._view import View, view, why_illegal
from cardrules.president._witness import view_from

name = "president"
"""How records and JSON name this game."""

__all__ = [
    "PRESETS",
    "Abandon",
    "Abandoned",
    "Action",
    "Bound",
    "CloseReason",
    "Config",
    "Dealt",
    "End",
    "Event",
    "Exchanged",
    "Give",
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
