"""King: six negative hands, then four auctioned festas, or the contracts that the seats choose.

This module is itself the :class:`~cardrules.Game`: pass it wherever one is asked for.
"""

from cardrules.king import rules
from cardrules.king._actions import (
    Abandon,
    Accept,
    Action,
    Bid,
    Choose,
    Counter,
    Declare,
    Move,
    Pass,
    Play,
    Refuse,
    Timeout,
    abandon_action,
    action_key,
    parse_action,
    seat_of,
    timeout_action,
)
from cardrules.king._config import Config, players
from cardrules.king._contracts import Contract, Hearts, Terms, terms
from cardrules.king._engine import apply, deal_event, new_game, step
from cardrules.king._events import (
    Abandoned,
    Accepted,
    AuctionEnded,
    BidMade,
    Chose,
    Countered,
    Dealt,
    Declared,
    Event,
    MatchEnded,
    Passed,
    Played,
    Refused,
    Scored,
    Start,
    TimedOut,
    TrickWon,
)
from cardrules.king._offer import Direction, Sale
from cardrules.king._parts import Parts
from cardrules.king._position import position
from cardrules.king._presets import PRESETS
from cardrules.king._refusals import Refusal
from cardrules.king._round import Phase
from cardrules.king._sample import sample
from cardrules.king._scoring import Result, score_hand
from cardrules.king._sheet import ScoreSheet
from cardrules.king._sheet_rows import SheetHand, SheetRefusal, SheetRow
from cardrules.king._snapshot import Snapshot, locate_cards, restore, snapshot
from cardrules.king._state import (
    State,
    View,
    legal_actions,
    restarts_clock,
    seconds_allowed,
    transposition_key,
    view,
    why_illegal,
)
from cardrules.king._witness import view_from

name = "king"
"""How records and JSON name this game."""
parts = Parts()
"""What each shared feature needs of this game."""

__all__ = [
    "PRESETS",
    "Abandon",
    "Abandoned",
    "Accept",
    "Accepted",
    "Action",
    "AuctionEnded",
    "Bid",
    "BidMade",
    "Choose",
    "Chose",
    "Config",
    "Contract",
    "Counter",
    "Countered",
    "Dealt",
    "Declare",
    "Declared",
    "Direction",
    "Event",
    "Hearts",
    "MatchEnded",
    "Move",
    "Pass",
    "Passed",
    "Phase",
    "Play",
    "Played",
    "Refusal",
    "Refuse",
    "Refused",
    "Result",
    "Sale",
    "ScoreSheet",
    "Scored",
    "SheetHand",
    "SheetRefusal",
    "SheetRow",
    "Snapshot",
    "Start",
    "State",
    "Terms",
    "TimedOut",
    "Timeout",
    "TrickWon",
    "View",
    "abandon_action",
    "action_key",
    "apply",
    "deal_event",
    "legal_actions",
    "locate_cards",
    "name",
    "new_game",
    "parse_action",
    "players",
    "position",
    "restarts_clock",
    "restore",
    "rules",
    "sample",
    "score_hand",
    "seat_of",
    "seconds_allowed",
    "snapshot",
    "step",
    "terms",
    "timeout_action",
    "transposition_key",
    "view",
    "view_from",
    "why_illegal",
]
