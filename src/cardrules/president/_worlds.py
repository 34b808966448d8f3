"""Drawing the worlds that fit a view's clues. A world is a deal with its exchanges."""

import functools
import operator
import random

from cardrules.president._clues import Clues, World
from cardrules.president._counting import Counting
from cardrules.president._shuffling import Shuffling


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

    def loosely(self, rng: random.Random) -> tuple[list[int], list[int]]:
        """A world's ``held``, and the cards that each seat could swap in or out and still fit."""
        (held, swaps), clues = self.draw(rng), self._clues
        free = clues.unseen & ~functools.reduce(operator.or_, [q.cards for q in clues.quotas], 0)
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
