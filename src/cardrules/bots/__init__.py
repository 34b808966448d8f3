"""Computer players. A bot is any callable from a view and a generator to a move."""

from cardrules._core.bots import Bot, heuristic_bot, random_bot
from cardrules.bots._search import MoveValue, SearchBot, mean_scores
from cardrules.bots._turns import KingTurn, PresidentTurn

__all__ = [
    "Bot",
    "KingTurn",
    "MoveValue",
    "PresidentTurn",
    "SearchBot",
    "heuristic_bot",
    "mean_scores",
    "random_bot",
]
