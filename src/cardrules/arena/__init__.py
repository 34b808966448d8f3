"""Measure bots against bots, in any game, on one core or on a cluster.

:func:`run` measures the bots of one table, :func:`compare` says whether one bot beats another, and
:func:`tournament` rates any number. In each, every bot plays every hand, so that luck cancels.
"""

# Start reading at _run.py. It seats the bots (_lineup), has _workers play each _match, and adds the
# deals to a _tally, which turns them into a _result with the help of _statistics.

from cardrules.arena._errors import ArenaError, BotError, Interrupted
from cardrules.arena._process_bot import ProcessBot
from cardrules.arena._result import Comparison, RatedStanding, Result, Standing, Tournament
from cardrules.arena._run import compare, run, tournament
from cardrules.arena._statistics import Estimate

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
