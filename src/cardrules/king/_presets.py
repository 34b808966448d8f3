"""Whole sets of rules, by name."""

from collections.abc import Mapping

import attrs

from cardrules._core.options import Presets
from cardrules.king import rules
from cardrules.king._config import Config
from cardrules.king._contracts import ContractLike, Hearts, Terms, terms


def _repriced(contract: ContractLike, points: int, hearts: Hearts = Hearts.FREE) -> Terms:
    """One of the six negative hands, with another price for all that scores in it."""
    usual = terms(contract)
    return attrs.evolve(
        usual,
        trick=points if usual.trick else 0,
        cards=dict.fromkeys(usual.cards, points),
        tricks=dict.fromkeys(usual.tricks, points),
        hearts=hearts,
    )


_TURKISH_NEGATIVES = (
    _repriced("no_tricks", -50),
    _repriced("no_hearts", -30, Hearts.BROKEN),
    _repriced("no_queens", -100),
    _repriced("no_men", -60),
    _repriced("no_king", -320, Hearts.BROKEN),
    _repriced("last_two", -180),
)

PRESETS: Mapping[str, Config] = Presets(
    portuguese=Config(),
    brazilian=Config(free_order=True, dealer_leads=True, allow_down=False, allow_no_trump=True),
    turkish=Config(
        schedule=[
            *(each for each in _TURKISH_NEGATIVES for _ in range(2)),
            *[Terms("trumps", trick=50, trumps=True)] * 8,
        ],
        free_order=True,
        stop_early=True,
        house_rules=[rules.MustTrump(), rules.MustOvertrump(), rules.MustShed(), rules.MustDrop()],
    ),
)
"""The configs ``portuguese``, ``brazilian`` and ``turkish``, for ``attrs.evolve`` to amend.

To shorten the Turkish game, take entries of its ``schedule``, since a bare name such as
``"no_queens"`` is the Portuguese hand. Beside a preset in a record or on the command line, a name
is the preset's own hand.

An unknown name raises a :class:`~cardrules.ConfigError`, which is a ``KeyError`` too."""
