"""Computer players. A bot is any callable from a view and a generator to a move."""

from cardrules.bots._policies import mean_scores
from cardrules.bots._search import MoveValue, SearchBot
from cardrules.bots._simple import Bot, heuristic_bot, random_bot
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
