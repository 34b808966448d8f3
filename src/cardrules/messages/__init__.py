"""Refusals, events, moves, titles, contracts and cards, in a player's own language."""

from cardrules.messages._built_in import ENGLISH, LANGUAGES, PORTUGUESE, language
from cardrules.messages._language import Language
from cardrules.messages._typed.reading import UnclearMove, read_command, read_move

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "PORTUGUESE",
    "Language",
    "UnclearMove",
    "language",
    "read_command",
    "read_move",
]
