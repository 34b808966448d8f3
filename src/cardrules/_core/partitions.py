"""Counting the ways to share cards among piles, and drawing one of them evenly.

The cards are placed from the highest bit down. What can still happen depends only on the room
left in each pile, so each such position is counted once, and a draw then walks the counts with
one random number. It never meets a dead end, however few the ways.
"""

import functools
import math
import random
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from cardrules._core.bits import set_bits

# The room in every bin is packed into one int. A field's top bit shows a subtraction's borrow.
_WIDTH = 7
_FIELD = (1 << _WIDTH) - 1
_BORROW = 1 << (_WIDTH - 1)

_Node: TypeAlias = tuple[int, Sequence[tuple[int, int, Any]]]
"""The ways from here, and for each bin that the next card may join: its ways, it, its node."""


class Pile(NamedTuple):
    cards: int
    """The cards that may go here."""
    over: int = 0
    """Unless 0, a tag: this pile's cards are all higher than those of the piles ``under`` it."""
    under: int = 0


class Partitions:
    """Every way to put each of ``cards`` in one pile, with the sizes of one of the ``layouts``."""

    def __init__(self, cards: int, piles: Sequence[Pile], layouts: Iterable[Sequence[int]]) -> None:
        # Equal piles are counted as one bin, which a shuffle splits.
        bins = list(dict.fromkeys(piles))
        self._members = [[i for i, pile in enumerate(piles) if pile == each] for each in bins]
        self._cards = [1 << bit for bit in reversed(set_bits(cards))]
        self._starts: list[tuple[int, int, Sequence[int], _Node]] = []
        self._forced: dict[int, list[list[int]]] = {}
        counter = _Counter(self._cards, bins)
        for sizes in layouts:
            if min(sizes) < 0 or sum(sizes) != len(self._cards):
                continue
            room, splits = 0, 1
            for index, members in enumerate(self._members):
                size = 0
                for member in members:
                    size += sizes[member]
                    splits *= math.comb(size, sizes[member])
                room += size << (_WIDTH * index)
            node = counter.node(0, room)
            self._starts.append((node[0] * splits, splits, sizes, node))
        self.count = sum(start[0] for start in self._starts)

    def draw(self, rng: random.Random) -> list[int]:
        """The cards of each pile. ``count`` is not 0."""
        pick = rng.randrange(self.count)
        for start in self._starts:
            if pick < start[0]:
                break
            pick -= start[0]
        _, splits, sizes, node = start
        if node[0] > 1:
            bins = self._walk(node, pick // splits)
        else:  # There is only one way to fill the bins, as when nothing is known of any hand.
            if id(node) not in self._forced:
                self._forced[id(node)] = self._walk(node, 0)
            bins = self._forced[id(node)]
        piles = [0] * len(sizes)
        # Sorting by a random key is a shuffle, and this one runs no Python code for each card.
        random_key = functools.partial(next, iter(rng.random, None))
        for in_order, members in zip(bins, self._members, strict=True):
            cards = sorted(in_order, key=random_key) if len(members) > 1 else in_order
            first = 0
            for member in members:
                piles[member] = sum(cards[first : first + sizes[member]])
                first += sizes[member]
        return piles

    def _walk(self, node: _Node, pick: int) -> list[list[int]]:
        """The cards of each bin, in way number ``pick`` from ``node``."""
        bins: list[list[int]] = [[] for _ in self._members]
        for card in self._cards:
            for ways, index, following in node[1]:
                if pick < ways:
                    bins[index].append(card)
                    node = following
                    break
                pick -= ways
        return bins


class _Counter:
    def __init__(self, cards: Sequence[int], bins: Sequence[Pile]) -> None:
        ones = [1 << (_WIDTH * index) for index in range(len(bins))]
        waits = [
            sum(one * _FIELD for one, top in zip(ones, bins, strict=True) if top.over == each.under)
            if each.under
            else 0
            for each in bins
        ]
        self._borrows = still_to_come = _BORROW * sum(ones)
        self._steps: list[tuple[list[tuple[int, int, int, int]], int]] = []
        for card in reversed(cards):
            takers = [index for index, each in enumerate(bins) if each.cards & card]
            choices = [(i, ones[i], ones[i] * _FIELD, waits[i]) for i in takers]
            self._steps.insert(0, (choices, still_to_come))
            still_to_come += sum(ones[i] for i in takers)
        self._nodes: dict[int, _Node] = {0: (1, ())}

    def node(self, step: int, room: int) -> _Node:
        nodes, borrows = self._nodes, self._borrows
        if room in nodes:
            return nodes[room]
        choices, still_to_come = self._steps[step]
        total, edges = 0, []
        for index, one, field, waits in choices:
            left = room - one
            # A bin with more room than it has cards to come can never fill.
            if room & field and not room & waits and (still_to_come - left) & borrows == borrows:
                following = nodes.get(left) or self.node(step + 1, left)
                if following[0]:
                    total += following[0]
                    edges.append((following[0], index, following))
        nodes[room] = node = (total, edges)
        return node
