"""Rules engines for the card games President and King."""

from typing import Any, TypeAlias

from cardrules import king, president
from cardrules._core.cards import DECK, JOKERS, Card, Rank, Suit, parse_cards
from cardrules._core.dealing import shuffled
from cardrules._core.dispatch import (
    apply,
    legal_actions,
    sample,
    step,
    transposition_key,
    view,
    why_illegal,
)
from cardrules._core.errors import (
    CardRulesError,
    ConfigError,
    FormatError,
    IllegalAction,
    RuleError,
)
from cardrules._core.printing import Drawn
from cardrules._core.protocols import (
    AnyGame,
    Clocked,
    Encodable,
    Encoder,
    Game,
    GameEvent,
    GameResult,
    GameState,
    GameView,
    Observer,
    Restorable,
    Samplable,
    Solvable,
)
from cardrules._core.refusals import TableRefusal
from cardrules._documents import from_json, to_json
from cardrules._hosting.entries import Pause, TableEntry, TakeBack, Unpause
from cardrules._hosting.record import Record
from cardrules._hosting.table import HOST, Host, Outcome, Table, Update
from cardrules._storage.schema import json_schema

__version__ = "0.3.0"

PresidentTable: TypeAlias = Table[
    president.State, president.View, president.Action, president.Event
]
"""The type of a :class:`Table` of President."""
KingTable: TypeAlias = Table[king.State, king.View, king.Action, king.Event]
"""The type of a :class:`Table` of King."""


def _picture(value: Any) -> str:
    """What a notebook shows for a state, a view or a score sheet."""
    from cardrules import pictures

    is_sheet = isinstance(value, king.ScoreSheet)
    return pictures.score_sheet(value) if is_sheet else pictures.table(value)


Drawn._draw = _picture

__all__ = [
    "DECK",
    "HOST",
    "JOKERS",
    "AnyGame",
    "Card",
    "CardRulesError",
    "Clocked",
    "ConfigError",
    "Encodable",
    "Encoder",
    "FormatError",
    "Game",
    "GameEvent",
    "GameResult",
    "GameState",
    "GameView",
    "Host",
    "IllegalAction",
    "KingTable",
    "Observer",
    "Outcome",
    "Pause",
    "PresidentTable",
    "Rank",
    "Record",
    "Restorable",
    "RuleError",
    "Samplable",
    "Solvable",
    "Suit",
    "Table",
    "TableEntry",
    "TableRefusal",
    "TakeBack",
    "Unpause",
    "Update",
    "apply",
    "from_json",
    "json_schema",
    "king",
    "legal_actions",
    "parse_cards",
    "president",
    "sample",
    "shuffled",
    "step",
    "to_json",
    "transposition_key",
    "view",
    "why_illegal",
]
