"""Sueca, the Portuguese partnership game, as a game of your own for cardrules.

This package meets the ``Game``, ``Clocked``, ``Samplable``, ``Solvable``, ``Encodable`` and
``Expandable`` protocols, so pass it wherever cardrules asks for a game. Its ``parts`` give it
a terminal game, pictures and a heuristic. From ``examples``: ``cardrules play sueca --game sueca``.
"""

from types import SimpleNamespace

from . import heuristic, screens
from .arrays import encoder
from .engine import (
    apply,
    deal_event,
    legal_actions,
    locate_cards,
    new_game,
    parse_action,
    partners,
    players,
    restarts_clock,
    revealed,
    seat_of,
    seconds_allowed,
    step,
    timeout_action,
    transposition_key,
    view,
    why_illegal,
)
from .model import Action, Config, Event, Play, State, Timeout, View
from .sampling import action_key, sample
from .tree import limits, redeal, view_text

name = "sueca"
parts = SimpleNamespace(display=screens.Display(), heuristic=heuristic)

__all__ = [
    "Action",
    "Config",
    "Event",
    "Play",
    "State",
    "Timeout",
    "View",
    "action_key",
    "apply",
    "deal_event",
    "encoder",
    "legal_actions",
    "limits",
    "locate_cards",
    "name",
    "new_game",
    "parse_action",
    "partners",
    "parts",
    "players",
    "redeal",
    "restarts_clock",
    "revealed",
    "sample",
    "seat_of",
    "seconds_allowed",
    "step",
    "timeout_action",
    "transposition_key",
    "view",
    "view_text",
    "why_illegal",
]
