"""What the games' ``sample`` functions share."""

import random
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from cardrules._core.dealing import SEED_BITS
from cardrules._core.engine import BaseView
from cardrules._core.errors import FormatError
from cardrules._core.match import Match
from cardrules._core.refusals import check_instance, wrong_type

S = TypeVar("S")
V = TypeVar("V", bound=BaseView[Any, Any, Any, Any, Any])

DrawHands = Callable[[random.Random], tuple[Any, ...]]


def impossible_view() -> FormatError:
    return FormatError("No deal agrees with this view. Take it from view(state, seat), unchanged.")


class Sampler(Generic[V, S]):
    """Makes states from a view: they share its round, and have drawn hands and a new seed.

    ``prepare`` works out how to draw the hands. That is kept for the last view, since a search
    asks about one view many times. An equal config will not do, as a user's rule may have changed.
    """

    def __init__(
        self, view: type[V], state: Callable[..., S], prepare: Callable[[V], DrawHands]
    ) -> None:
        self._view, self._state, self._prepare = view, state, prepare
        self._last: tuple[V, DrawHands] | None = None

    def __call__(self, view: V, rng: random.Random) -> S:
        check_instance(view, self._view)
        if not isinstance(rng, random.Random):
            raise wrong_type(rng, "a random.Random")
        last = self._last
        if last is None or last[0] != view or last[0].config is not view.config:
            self._last = last = (view, self._prepare(view))
        hands = last[1](rng)
        match = Match.behind(view._round.standing, rng.getrandbits(SEED_BITS))
        return self._state(match, view._round, hands)
