"""President and King for other frameworks, each a module that needs only its own extra.

They are :mod:`cardrules.envs.pettingzoo` and :mod:`cardrules.envs.openspiel`.
"""

__all__: list[str] = []
