"""Measure bots against bots, in any game, on one core or on a cluster.

:func:`run` measures the bots of one table, :func:`compare` says whether one bot beats another, and
:func:`tournament` rates any number. In each, every bot plays every hand, so that luck cancels.
"""

from cardrules.arena._compare import compare
from cardrules.arena._comparison import Comparison
from cardrules.arena._errors import ArenaError, BotError, Interrupted
from cardrules.arena._intervals import Estimate
from cardrules.arena._process_bot import ProcessBot
from cardrules.arena._result import Result, Standing
from cardrules.arena._run import run
from cardrules.arena._tournament import RatedStanding, Tournament, tournament

__all__ = [
    "ArenaError",
    "BotError",
    "Comparison",
    "Estimate",
    "Interrupted",
    "ProcessBot",
    "RatedStanding",
    "Result",
    "Standing",
    "Tournament",
    "compare",
    "run",
    "tournament",
]
