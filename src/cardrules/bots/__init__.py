"""Computer players. A bot is any callable from a view and a generator to a move."""

from cardrules._core.field_docs import explain_fields as _explain_fields
from cardrules.bots._search import SearchBot
from cardrules.bots._simple import Bot, heuristic_bot, random_bot

__all__ = ["Bot", "SearchBot", "heuristic_bot", "random_bot"]

_explain_fields(__name__)
