"""Keeping the answers of pure methods, so that the rules are asked once and then looked up."""

import functools
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from cardrules._core.house_rules import HouseRule, is_built_in

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

MOST_ANSWERS = 1 << 15
"""For one method of one object. Past it, those that were used longest ago are forgotten."""
_CONFIGS_KEPT = 64


def remembered(
    method: Callable[Concatenate[Any, P], T],
) -> "functools.cached_property[Callable[P, T]]":
    """As ``functools.lru_cache``, but each object has its own answers, collected with it."""

    def answers(self: Any) -> Any:
        return functools.lru_cache(MOST_ANSWERS)(functools.partial(method, self))

    return functools.cached_property(answers)


class RuledConfig:
    """The base of a config that has house rules. It owns what has been worked out from them.

    That is no field, so it is not compared, and a copy or a pickle of the config starts without it.
    """

    __slots__ = ("_kept",)

    house_rules: tuple[HouseRule, ...]
    _kept: dict[object, Any]


def kept_by_config(work_out: F) -> F:
    """Keep the results of a function whose first argument is a config.

    Equal configs share a result, unless they have a user's rule. Its code may have been edited, or
    may read what ``==`` does not compare, so each such config gets a result of its own.
    """
    shared = functools.lru_cache(_CONFIGS_KEPT)(work_out)

    @functools.wraps(work_out)
    def look_up(config: Any, *more: Any) -> Any:
        if not isinstance(config, RuledConfig):
            return shared(config, *more)
        if not hasattr(config, "_kept"):
            object.__setattr__(config, "_kept", {})
        key = (work_out, more)
        if key not in config._kept:
            source = shared if all(map(is_built_in, config.house_rules)) else work_out
            config._kept[key] = source(config, *more)
        return config._kept[key]

    return cast(F, look_up)
