"""Drawing the hidden cards. A *world* is a deal with its exchanges."""

import functools
import random
from collections.abc import Callable

from cardrules._core.pack import CardSet, together
from cardrules._core.sampling import DrawHands, Sampler
from cardrules.president._clues import Clues, World, read_clues
from cardrules.president._counting import Counting
from cardrules.president._round import Hand
from cardrules.president._shuffling import Shuffling
from cardrules.president._state import State, View

_MOST_SEATS_COUNTED = 5


class Worlds:
    """Each world is as likely as the next where they can be counted, and nearly so elsewhere."""

    def __init__(self, clues: Clues) -> None:
        self._clues = clues
        self._counting = Counting(clues) if Counting.can_count(clues) else None

    @functools.cached_property
    def _shuffling(self) -> Shuffling:
        return Shuffling(self._clues)

    def draw(self, rng: random.Random) -> World:
        return (self._counting and self._counting.draw(rng)) or self._shuffling.draw(rng)

    def hands(self, rng: random.Random) -> tuple[Hand, ...]:
        world = self.draw(rng)
        hands = [Hand(cards, cards) for cards in world.held]
        for swap in world.swaps:
            moved = (swap.taken, swap.given) if swap.answered else (swap.taken,)
            for seat in (swap.low, swap.high):
                owned = world.held[seat]
                hands[seat] = Hand(owned ^ swap.taken ^ swap.given, owned, moved)
        return tuple(hands)

    def loosely(self, rng: random.Random) -> tuple[list[CardSet], list[CardSet]]:
        """A world's ``held``, and the cards that each seat could swap in or out and still fit."""
        (held, swaps), clues = self.draw(rng), self._clues
        free = clues.unseen & ~together([quota.cards for quota in clues.quotas])
        lacks = clues.lacks.copy()
        for swap in swaps:
            free &= ~(swap.taken | swap.given)
            lacks[swap.low] |= swap.out_of_reach
            if clues.return_weakest:
                lacks[swap.high] |= swap.too_weak_to_keep
        return held, [free & ~lack for lack in lacks]


class WalkedWorlds(Worlds):
    """For a search on a budget: nothing is counted, and each world is a little like the last."""

    def __init__(self, clues: Clues) -> None:
        self._clues = clues

    def draw(self, rng: random.Random) -> World:
        return self._shuffling.draw_nearby(rng)


def worlds_of(view: View) -> Worlds:
    """Counting them can be slow, so a search shares the count with :func:`sample`."""
    return _counted(view, view._round.rulebook)


@functools.lru_cache(maxsize=1)
def _counted(view: View, rulebook: object) -> Worlds:
    """The rulebook is part of the key, since a user's rule may differ between equal views."""
    return Worlds(read_clues(view))


def quick_worlds(view: View) -> Worlds:
    """As :func:`worlds_of`, but only nearly uniform wherever counting could take long."""
    missed = any(not exchange.cards for exchange in view.exchanges)
    is_slow = missed or view.config.players > _MOST_SEATS_COUNTED
    return WalkedWorlds(read_clues(view)) if is_slow else worlds_of(view)


def _sampler(find: Callable[[View], Worlds]) -> Sampler[View, State]:
    def prepare(view: View) -> DrawHands:
        return find(view).hands

    return Sampler(View, State, prepare)


def quick_sampler() -> Sampler[View, State]:
    """Draws from :func:`quick_worlds`. Each search takes a new one, so that it can be repeated."""
    return _sampler(quick_worlds)


_SAMPLER = _sampler(worlds_of)


def sample(view: View, rng: random.Random) -> State:
    """A whole state that agrees with ``view``.

    Every deal, with any gifts that the seat did not see, is as likely as the next. That holds
    only nearly where the seat missed a gift of three cards, more than two exchanges, two of two
    cards, or one under ``return_weakest``. It reads only what the rules prove, so a pass tells it
    nothing. Later rounds come from a new seed, and ``results`` holds only the last entry.
    """
    return _SAMPLER(view, rng)
