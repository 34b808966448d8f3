"""Hypothesis strategies, and checks for any game, rule or bot. Needs the ``testing`` extra.

The checks are plain functions that raise :class:`InvariantError`, so any test runner will do.
"""

from cardrules._core.errors import needs_extra

with needs_extra("testing"):
    from cardrules.testing._configs import configs
    from cardrules.testing._failure import InvariantError
    from cardrules.testing._harness import check_bot, check_game, check_state
    from cardrules.testing._matches import deals, records, states
    from cardrules.testing._rules import check_rule

__all__ = [
    "InvariantError",
    "check_bot",
    "check_game",
    "check_rule",
    "check_state",
    "configs",
    "deals",
    "records",
    "states",
]
