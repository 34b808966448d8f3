"""Drawing uniformly from the worlds that fit a view's clues, by counting them.

Each hand is *cut* by the part that a card had in an exchange that the viewer did not see. Each cut
is two piles: the cards that the clues place in that hand (*sure*), and the rest (*free*).
``Partitions`` counts the ways to fill the piles.

Say that the viewer missed one exchange. Every seat has a cut for its own cards. The high seat has
one more for the cards that it took and kept, and the low seat one for those that came back and one
for its other gifts. The kept and the returned cards must be above the low seat's own, which the
piles say by sharing a *tag*. A layout lists each cut's sure and free sizes, and last the undealt.

Counting with every seat's missing ranks would take too long at a table of eight. So the counts
leave out those that a draw usually respects anyway, and a draw that does not is thrown away. If
that happens often, one more seat is counted. Every stage is even, so the whole is too.
"""

import math
import random
from collections.abc import Iterator
from enum import IntEnum
from itertools import chain, product

from cardrules._core.pack import strongest
from cardrules._core.partitions import Partitions, Pile
from cardrules._core.sampling import impossible_view
from cardrules.president._clues import Clues, Swap, World

_FIRST_TRIES = 32
_LAST_TRIES = 2000


class _Part(IntEnum):
    KEPT = 0
    """Taken from the low seat, and not given back."""
    RETURNED = 1
    GIVEN = 2
    """Dealt to the high seat, and given to the low one."""
    OWN = 3


class Counting:
    @staticmethod
    def can_count(clues: Clues) -> bool:
        """The ways to cut the hands multiply with each unseen exchange, and with its size."""
        hidden = [swap.count for swap in clues.swaps if not swap.taken]
        are_few = sorted(hidden) in ([1], [2], [1, 1], [1, 2])
        return not hidden or (are_few and not clues.return_weakest)

    def __init__(self, clues: Clues) -> None:
        self._clues = clues
        self._seats = seats = range(len(clues.sizes))
        self._hidden = [swap for swap in clues.swaps if not swap.taken]
        self._unseen = clues.unseen
        self._one_of = _either_cards(clues)
        self._free = [
            clues.sizes[seat] - clues.known[seat].bit_count() - len(self._one_of[seat])
            for seat in seats
        ]
        # Known cards need no pile, unless their part in an exchange is unknown.
        swapping = {seat for swap in self._hidden for seat in (swap.low, swap.high)}
        self._placed = [0 if seat in swapping else clues.known[seat] for seat in seats]
        self._cuts = [(seat, _Part.OWN) for seat in seats]
        for swap in self._hidden:
            self._cuts += [
                (swap.high, _Part.KEPT),
                (swap.low, _Part.RETURNED),
                (swap.low, _Part.GIVEN),
            ]
        # The seats that lack some cards, those that a blind draw most often gets wrong first.
        self._tight = sorted([seat for seat in seats if self._chance(seat) < 1], key=self._chance)
        self._first_stage = sum(self._chance(seat) < 0.5 for seat in self._tight)
        self._stages: dict[int, Partitions] = {}

    def _chance(self, seat: int) -> float:
        """How often a hand drawn blindly has none of the cards that the seat lacks."""
        allowed, size = self._unseen & ~self._clues.lacks[seat], self._free[seat]
        return math.comb(allowed.bit_count(), size) / math.comb(self._unseen.bit_count(), size)

    def _stage(self, counted: int) -> Partitions:
        if counted not in self._stages:
            clues, piles = self._clues, []
            for seat, part in self._cuts:
                tag = sum(swap.low + 1 for swap in self._hidden if seat in (swap.low, swap.high))
                is_low = any(swap.low == seat for swap in self._hidden)
                over = tag if part <= _Part.RETURNED else 0
                under = tag if part is _Part.OWN and is_low else 0
                sure = clues.known[seat] - self._placed[seat] + sum(self._one_of[seat])
                lacks = clues.lacks[seat] if seat in self._tight[:counted] else 0
                piles += [Pile(sure, over, under), Pile(self._unseen & ~lacks, over, under)]
            cards = clues.pack & ~sum(self._placed)
            undealt = Pile(self._unseen)
            self._stages[counted] = Partitions(cards, [*piles, undealt], self._layouts())
        return self._stages[counted]

    def _layouts(self) -> Iterator[list[int]]:
        clues = self._clues
        undealt = clues.pack.bit_count() - sum(clues.sizes)
        for choice in product(*map(_swap_layouts, self._hidden)):
            sizes = []
            for seat, free in enumerate(self._free):
                sizes += [clues.sizes[seat] - self._placed[seat].bit_count() - free, free]
            for (seat, _), (sure, free) in zip(
                self._cuts[len(self._seats) :], chain(*choice), strict=True
            ):
                sizes[2 * seat] -= sure
                sizes[2 * seat + 1] -= free
                sizes += [sure, free]
            yield [*sizes, undealt]

    def draw(self, rng: random.Random) -> World | None:
        """``None`` if too many draws in a row miss a clue."""
        tries = _FIRST_TRIES
        for counted in range(self._first_stage, len(self._tight) + 1):
            ways = self._stage(counted)
            if not ways.count:
                raise impossible_view()
            for _ in range(_LAST_TRIES if counted == len(self._tight) else tries):
                if world := self._if_it_fits(ways.draw(rng)):
                    return world
            tries *= 4
        return None

    def _if_it_fits(self, piles: list[int]) -> World | None:
        clues, held, parts = self._clues, self._placed.copy(), {}
        for cut, sure, free in zip(self._cuts, piles[::2], piles[1::2], strict=False):
            if free & clues.lacks[cut[0]]:
                return None
            parts[cut] = sure | free
            held[cut[0]] |= sure | free
        for seat, pairs in enumerate(self._one_of):
            for pair in pairs:
                # Of a pair held whole, only the higher card may be the sure one, or the world
                # would be drawn twice as often as others.
                cards = held[seat] & pair
                if not cards or sum(piles[:-1:2]) & pair != strongest(cards, 1):
                    return None
        if any(quota.missed_by(held[quota.seat]) for quota in clues.quotas):
            return None
        return World(held, [swap if swap.taken else _filled(swap, parts) for swap in clues.swaps])


def _either_cards(clues: Clues) -> list[list[int]]:
    """For each seat, pairs of cards of which it holds one or both. No card is in two pairs."""
    one_of: list[list[int]] = [[] for _ in clues.sizes]
    left = clues.unseen
    for seat, cards, least, _ in clues.quotas:
        if least == 1 and cards.bit_count() == (cards & left & ~clues.lacks[seat]).bit_count() == 2:
            one_of[seat].append(cards)
            left ^= cards
    return one_of


def _filled(swap: Swap, parts: dict[tuple[int, _Part], int]) -> Swap:
    returned = parts[swap.low, _Part.RETURNED]
    taken = returned | parts[swap.high, _Part.KEPT]
    given = returned | parts[swap.low, _Part.GIVEN]
    return Swap(swap.low, swap.high, swap.count, swap.answered, taken, given)


def _swap_layouts(swap: Swap) -> Iterator[tuple[tuple[int, int], ...]]:
    """How many sure and free cards may have been kept, returned and given."""
    for returned in range(swap.count + 1 if swap.answered else 1):
        kept = swap.count - returned
        totals = (kept, returned, kept if swap.answered else 0)
        yield from product(*[[(sure, n - sure) for sure in range(n + 1)] for n in totals])
