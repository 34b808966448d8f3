"""Drawing the hidden cards."""

import functools
import random
from collections.abc import Callable

from cardrules._core.dealing import SEED_BITS
from cardrules._core.sampling import Sampler, match_before
from cardrules.president._actions import Abandon
from cardrules.president._cards import cards_in
from cardrules.president._clues import World, read_clues
from cardrules.president._deal import Deal
from cardrules.president._engine import apply
from cardrules.president._events import Exchanged
from cardrules.president._moves import shared_give
from cardrules.president._position import first_state
from cardrules.president._state import State, actions_in, draft_of, frozen
from cardrules.president._tables import Table, table_for
from cardrules.president._view import View
from cardrules.president._worlds import WalkedWorlds, Worlds

_MOST_SEATS_COUNTED = 5


def worlds_of(view: View) -> Worlds:
    """Counting them can be slow, so a search shares the count with :func:`sample`."""
    return _counted(view, table_for(view.config))


@functools.lru_cache(maxsize=1)
def _counted(view: View, table: Table) -> Worlds:
    """The table is part of the key, since equal views may have different answers to go by."""
    return Worlds(read_clues(view))


def quick_worlds(view: View) -> Worlds:
    """As :func:`worlds_of`, but only nearly uniform wherever counting could take long."""
    missed = any(not exchange.cards for exchange in view.exchanges)
    is_slow = missed or view.config.players > _MOST_SEATS_COUNTED
    return WalkedWorlds(read_clues(view)) if is_slow else worlds_of(view)


def _as_dealt(world: World) -> tuple[int, ...]:
    dealt = world.held.copy()
    for swap in world.swaps:
        dealt[swap.low] ^= swap.taken ^ swap.given
        dealt[swap.high] ^= swap.taken ^ swap.given
    return tuple(dealt)


def _replayed(view: View, world: World) -> State:
    hands = tuple(map(cards_in, _as_dealt(world)))
    match = match_before(view, random.Random(0))
    state = first_state(match, hands, view.previous_ranking, view.start)
    for swap in world.swaps:
        if swap.answered and not view.config.return_weakest:
            state = apply(state, shared_give(swap.high, swap.given))
    for action in actions_in(view.history):
        state = apply(state, action)
    return apply(state, Abandon()) if view.is_over and not state.is_over else state


def _exchanges(world: World) -> tuple[Exchanged, ...]:
    swaps = world.swaps
    forced = [Exchanged(s.low, s.high, s.count, cards_in(s.taken), True) for s in swaps]
    gifts = [Exchanged(s.high, s.low, s.count, cards_in(s.given), False) for s in swaps if s.given]
    return (*forced, *gifts)


def _prepare(find: Callable[[View], Worlds], view: View) -> Callable[[random.Random], State]:
    """The round is replayed in one world. Any other differs from it only in what is hidden."""
    worlds = find(view)
    model = _replayed(view, worlds.draw(random.Random(0)))
    table, ranking, to_give = model._deal.table, model._deal.ranking, model._deal.to_give

    def draw(rng: random.Random) -> State:
        world, draft = worlds.draw(rng), draft_of(model)
        draft._match = model._match.reseeded(rng.getrandbits(SEED_BITS))
        dealt, held = _as_dealt(world), tuple(world.held)
        draft._deal = Deal(table, ranking, dealt, held, _exchanges(world), to_give, view.start)
        return frozen(draft)

    return draw


def quick_sampler() -> Sampler[View, State]:
    """Draws from :func:`quick_worlds`. Each search takes a new one, so that it can be repeated."""
    return Sampler(View, functools.partial(_prepare, quick_worlds))


_SAMPLER = Sampler(View, functools.partial(_prepare, worlds_of))


def sample(view: View, rng: random.Random) -> State:
    """A whole state that agrees with ``view``.

    Every deal, with any gifts that the seat did not see, is as likely as the next. That holds
    only nearly where the seat missed a gift of three cards, more than two exchanges, two of two
    cards, or one under ``return_weakest``. It reads only what the rules prove, so a pass tells it
    nothing. Later rounds come from a new seed, and ``results`` holds only the last entry.
    """
    return _SAMPLER(view, rng)
