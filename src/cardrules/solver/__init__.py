"""Exact play for the end of a deal, with every hand open."""

from cardrules._core.field_docs import explain_fields as _explain_fields
from cardrules.solver._search import TooLarge
from cardrules.solver._solve import Solution, solve

__all__ = ["Solution", "TooLarge", "solve"]

_explain_fields(__name__)
