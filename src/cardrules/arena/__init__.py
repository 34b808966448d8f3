"""Measure bots against bots, in any game, on one core or on a cluster.

:func:`run` replays each deal until every bot has had every hand, so that luck cancels.
"""

from cardrules.arena._errors import ArenaError, BotError, Interrupted
from cardrules.arena._intervals import Estimate
from cardrules.arena._result import Result, Standing
from cardrules.arena._run import run

__all__ = ["ArenaError", "BotError", "Estimate", "Interrupted", "Result", "Standing", "run"]
