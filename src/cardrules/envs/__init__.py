"""Games for other frameworks, each a module that needs only its own extra.

They are :mod:`cardrules.envs.gymnasium`, :mod:`cardrules.envs.pettingzoo` and
:mod:`cardrules.envs.openspiel`. The names here need no extra, and are for a game of your own.
"""

from cardrules._core.game_tree import Limits
from cardrules.envs._part import Expandable

__all__ = ["Expandable", "Limits"]
