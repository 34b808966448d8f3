"""Drawing worlds that are too many to count, by swapping hidden cards between the hands.

A local search first finds one set of hands that fits the clues. Each draw then walks away from it
by the Metropolis rule, weighing hands by the number of exchanges that could have led to them. A
walk of limited length always fits the clues, but is only nearly uniform.
"""

import math
import random
from collections.abc import Iterable, Iterator

import attrs

from cardrules._core.bits import set_bits
from cardrules._core.pack import strongest, weakest
from cardrules._core.sampling import impossible_view
from cardrules.president._clues import Clues, Swap, World

_MOST_SEARCH_STEPS = 200_000
_UPHILL_CHANCES = (0.002, 0.02, 0.1)
"""How often the search takes a step that misses one more clue. It tries each for a while."""
_STEPS_A_CARD = 8


class Shuffling:
    def __init__(self, clues: Clues) -> None:
        self._clues = clues
        self._cards = [1 << bit for bit in set_bits(clues.unseen)]
        seats = range(len(clues.sizes))
        self._quotas = [[each for each in clues.quotas if each.seat == seat] for seat in seats]
        self._swap_of = {
            seat: swap for swap in clues.swaps if not swap.taken for seat in (swap.low, swap.high)
        }
        self._start = self._search(random.Random(0))

    def _search(self, rng: random.Random) -> tuple[list[int], list[int]]:
        """Each unseen card's holder, and each holder's cards. The last holder is the undealt."""
        clues = self._clues
        holders, held = [], [*clues.known, 0]
        for seat, (size, known) in enumerate(zip(clues.sizes, clues.known, strict=True)):
            holders += [seat] * (size - known.bit_count())
        holders += [len(clues.sizes)] * (len(self._cards) - len(holders))
        rng.shuffle(holders)
        for card, holder in zip(self._cards, holders, strict=True):
            held[holder] |= card

        everyone = set(range(len(clues.sizes)))
        misses = self._misses(held, everyone)
        for step in range(_MOST_SEARCH_STEPS):
            if not misses:
                return holders, held
            i, j = rng.randrange(len(holders)), rng.randrange(len(holders))
            seats = {holders[i], holders[j]} & everyone
            before = self._misses(held, seats)
            self._exchange(holders, held, i, j)
            worse = self._misses(held, seats) - before
            if worse <= 0 or rng.random() < _UPHILL_CHANCES[step // 2000 % 3] ** worse:
                misses += worse
            else:
                self._exchange(holders, held, i, j)
        raise impossible_view()

    def draw(self, rng: random.Random) -> World:
        holders, held = self._start
        return self._walk(holders.copy(), held.copy(), _STEPS_A_CARD, rng)

    def draw_nearby(self, rng: random.Random) -> World:
        """A short walk on from the last such draw, which it therefore resembles."""
        return self._walk(*self._start, 1, rng)

    def _walk(
        self, holders: list[int], held: list[int], steps_a_card: int, rng: random.Random
    ) -> World:
        everyone = set(range(len(self._clues.sizes)))
        for _ in range(steps_a_card * len(holders)):
            i, j = int(rng.random() * len(holders)), int(rng.random() * len(holders))
            if holders[i] != holders[j]:
                seats = {holders[i], holders[j]} & everyone
                before = self._weight(held, seats)
                self._exchange(holders, held, i, j)
                if rng.random() * before >= self._weight(held, seats):
                    self._exchange(holders, held, i, j)
        swaps = [swap if swap.taken else self._drawn(swap, held, rng) for swap in self._clues.swaps]
        return World(held[:-1], swaps)

    def _exchange(self, holders: list[int], held: list[int], i: int, j: int) -> None:
        both = self._cards[i] ^ self._cards[j]
        held[holders[i]] ^= both
        held[holders[j]] ^= both
        holders[i], holders[j] = holders[j], holders[i]

    def _own_misses(self, held: list[int], seat: int) -> int:
        lacked = held[seat] & self._clues.lacks[seat] & ~self._clues.known[seat]
        return lacked.bit_count() + sum([each.missed_by(held[seat]) for each in self._quotas[seat]])

    def _swaps_of(self, seats: set[int]) -> Iterable[Swap]:
        swaps = [self._swap_of[seat] for seat in seats if seat in self._swap_of]
        return {swap.low: swap for swap in swaps}.values()

    def _misses(self, held: list[int], seats: set[int]) -> int:
        """How many cards are where the clues about these seats do not allow them."""
        misses = sum([self._own_misses(held, seat) for seat in seats])
        for swap in self._swaps_of(seats):
            low, high = held[swap.low], held[swap.high]
            # A seat that chose its gift may have returned what it took, which fits any hands.
            if self._clues.return_weakest or not swap.answered:
                misses += (low & -weakest(strongest(high, swap.count), 1)).bit_count()
            if self._clues.return_weakest:
                best_gift = strongest(weakest(low, swap.count), 1)
                misses += (high & best_gift - 1).bit_count()
        return misses

    def _weight(self, held: list[int], seats: set[int]) -> int:
        if any(self._own_misses(held, seat) for seat in seats):
            return 0
        swaps = self._swaps_of(seats)
        return math.prod([sum([way[0] for way in self._ways(swap, held)]) for swap in swaps])

    def _ways(self, swap: Swap, held: list[int]) -> Iterator[tuple[int, int, int, int]]:
        """The exchanges that lead to these hands, by how many of the low seat's best were gifts.

        Each is their number, those gifts, what the other gifts are from, and what was taken from.
        """
        low, high, gifts = held[swap.low], held[swap.high], swap.count * swap.answered
        givable = low & weakest(high, 1) - 1 if self._clues.return_weakest else low
        best_gifts = 0
        for others in range(gifts, -1, -1):
            best_kept = strongest(low, 1) if low else 0
            low ^= best_kept
            takable = (high | best_gifts) & -max(best_kept, 1)
            ways = math.comb((givable & low).bit_count(), others)
            ways *= math.comb(takable.bit_count(), swap.count)
            yield ways, best_gifts, givable & low, takable
            if not best_kept & givable:
                return
            best_gifts |= best_kept

    def _drawn(self, swap: Swap, held: list[int], rng: random.Random) -> Swap:
        ways = list(self._ways(swap, held))
        _, gifts, givable, takable = rng.choices(ways, [way[0] for way in ways])[0]
        gifts |= _some(givable, swap.count * swap.answered - gifts.bit_count(), rng)
        return attrs.evolve(swap, taken=_some(takable, swap.count, rng), given=gifts)


def _some(cards: int, count: int, rng: random.Random) -> int:
    return sum([1 << bit for bit in rng.sample(set_bits(cards), count)])
