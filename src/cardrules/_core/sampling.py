"""What the games' ``sample`` functions share."""

import random
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from cardrules._core.dealing import SEED_BITS
from cardrules._core.errors import FormatError, IllegalAction
from cardrules._core.log import Log
from cardrules._core.match import Match
from cardrules._core.refusals import check_instance, wrong_type

S = TypeVar("S")
V = TypeVar("V")


def impossible_view() -> FormatError:
    return FormatError("No deal agrees with this view. Take it from view(state, seat), unchanged.")


def match_before(view: Any, rng: random.Random) -> Match[Any, Any]:
    """The match as the view's deal began, with a new seed for the deals to come."""
    scores, last = view.scores, view.last_result
    if last is not None and last.deal_number == view.deal_number:
        scores, last = tuple([a - b for a, b in zip(scores, last.scores, strict=True)]), None
    results: Log[Any] = Log() if last is None else Log().appended(last)
    return Match(view.config, rng.getrandbits(SEED_BITS), (), view.deal_number, scores, results)


def _is_same(one: Any, other: Any) -> bool:
    """Configs that are merely equal may differ in what a user's rule answers."""
    return one is other or (one.config is other.config and one == other)


class Sampler(Generic[V, S]):
    """Keeps what was worked out from the last view, since a search asks about one many times."""

    def __init__(self, kind: type[V], prepare: Callable[[V], Callable[[random.Random], S]]) -> None:
        self._kind = kind
        self._prepare = prepare
        self._last: tuple[V, Callable[[random.Random], S]] | None = None

    def __call__(self, view: V, rng: random.Random) -> S:
        if type(view) is not self._kind:
            check_instance(view, self._kind)
        if not isinstance(rng, random.Random):
            raise wrong_type(rng, "a random.Random")
        last = self._last
        if last is None or not _is_same(last[0], view):
            self._last = last = (view, self._checked(view))
        return last[1](rng)

    def _checked(self, view: Any) -> Callable[[random.Random], S]:
        """A view read from JSON may have been edited, so try it once."""
        try:
            draw = self._prepare(view)
            if view.game.view(draw(random.Random(0)), view.seat) == view:
                return draw
        except (IllegalAction, LookupError, ValueError):
            pass
        raise impossible_view()
