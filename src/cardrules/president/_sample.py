"""Drawing the hidden cards."""

import functools
import random
from collections.abc import Callable

from cardrules._core.sampling import Sampler, match_before
from cardrules.president._actions import End
from cardrules.president._cards import cards_in
from cardrules.president._clues import read_clues
from cardrules.president._engine import apply
from cardrules.president._moves import shared_give
from cardrules.president._round import begin_round, frozen
from cardrules.president._state import State, actions_in
from cardrules.president._view import View
from cardrules.president._worlds import Worlds


@functools.lru_cache(maxsize=1)
def worlds_of(view: View) -> Worlds:
    """Counting them can be slow, so a search shares the count with :func:`sample`."""
    return Worlds(read_clues(view))


def _prepare(view: View) -> Callable[[random.Random], State]:
    worlds, actions = worlds_of(view), actions_in(view.history)

    def draw(rng: random.Random) -> State:
        world = worlds.draw(rng)
        dealt, gifts = world.held, []
        for swap in worlds.swaps(world):
            for seat in (swap.low, swap.high):
                dealt[seat] ^= swap.taken ^ swap.given
            if swap.answered:
                gifts.append(shared_give(swap.high, swap.given))
        hands = tuple(map(cards_in, dealt))
        state = frozen(begin_round(match_before(view, rng), hands, view.previous_ranking, None))
        for action in (*gifts, *actions):
            state = apply(state, action)
        return apply(state, End()) if view.is_over and not state.is_over else state

    return draw


_SAMPLER = Sampler(View, _prepare)


def sample(view: View, rng: random.Random) -> State:
    """A whole state that agrees with ``view``.

    Every deal, with any gifts that the seat did not see, is as likely as the next. It reads only
    what the rules prove, so a pass tells it nothing. Later rounds come from a new seed, and
    ``results`` holds only the last entry.
    """
    return _SAMPLER(view, rng)
