"""Refusals, events, moves, titles, contracts and cards, in a player's own language."""

from cardrules.messages._language import ENGLISH, LANGUAGES, PORTUGUESE, Language, language
from cardrules.messages._reading import UnclearMove, read_command, read_move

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
