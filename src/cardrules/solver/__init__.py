"""Exact play for the end of a deal, with every hand open."""

from cardrules.solver._search import TooLarge
from cardrules.solver._solve import Solution, solve

__all__ = ["Solution", "TooLarge", "solve"]
