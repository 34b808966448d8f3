"""Refusals, events, moves, titles, contracts and cards, in a player's own language."""

from cardrules.messages._built_in import ENGLISH, LANGUAGES, PORTUGUESE, language
from cardrules.messages._language import Language

__all__ = ["ENGLISH", "LANGUAGES", "PORTUGUESE", "Language", "language"]
