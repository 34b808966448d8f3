"""A fixed rival: ``heuristic_bot`` as it was in 0.1.0, on the public API alone.

Figures from different releases compare only against a rival that stays the same, so never improve
it. It knows the contracts and options of 0.1.0, and no jokers, sequences, terms or house rules.
"""

import random
from typing import Any

from . import king as _king
from . import president as _president

_CHOOSE: dict[str, Any] = {"king": _king.choose, "president": _president.choose}


def heuristic_010(view: Any, rng: random.Random) -> Any:
    return _CHOOSE[view.game.name](view)
