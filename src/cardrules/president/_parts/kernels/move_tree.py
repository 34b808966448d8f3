"""A config's action ids as a tree, in which a kernel finds those that a hand has the cards for.

A hand's *holdings* are a mask that leaves out what no id tells apart. It is ``sets_in`` of the
hand, but has the cards themselves where suits matter, jokers aside. Each id below the pass needs
just the bit that has its number. Each later one is a node, at the end of a path that adds the bits
that it needs one by one. So a walk that follows only the bits that are held meets few nodes.
"""

from collections import defaultdict

import numpy as np
from numpy import uint64

from cardrules._core.bits import count_bits, set_bits
from cardrules.fast._jit import inlined
from cardrules.fast._kernels import NO_MOVE, Row
from cardrules.president._parts.action_ids import PASS, Ids
from cardrules.president._parts.masks import NATURALS, sets_in
from cardrules.president._plays import Reading, Repertoire

ROOTS = 4
"""The last nodes. From the very last they are the roots of the plays, and of each size of gift."""
_AGAIN = 60
"""A bit that is always held. It leads to the same cards, with a joker that stands for another."""

_NODE = np.dtype(
    [
        ("needs", int),  # As holdings.
        ("shape", np.int32),  # A play's number in ``shapes``.
        ("place", np.int32),  # Among all moves by their cards, or -1 for a node that is no move.
        ("root", np.int16),  # How many cards a gift has, or else 0.
        ("bit", np.int16),  # That which leads here.
        ("parent", np.int32),
        ("children", int),  # The bits that lead on.
        ("branch", int),  # Where those nodes start in ``branches``.
    ],
    align=True,
)


@inlined
def holdings_of(cards: int, by_suit: int) -> int:
    """``by_suit`` is the mask of the cards that ids tell from others of their rank."""
    return cards & by_suit | sets_in(cards) & ~by_suit


class MoveTree:
    def __init__(self, ids: Ids, repertoire: Repertoire) -> None:
        self.ids, self.by_suit = ids, NATURALS if repertoire.suits_matter else 0
        plays = {id: it for id, it in enumerate(ids.examples) if isinstance(it, Reading)}
        self.shapes = list(dict.fromkeys([play.shape for play in plays.values() if play.shape]))
        self.shape_numbers = {shape: number for number, shape in enumerate(self.shapes)}
        self.first_ids = [0] * len(self.shapes)
        """For each shape, its ids below the pass, as a mask."""
        self.further = [0] * len(self.shapes)
        """For each shape, the holdings that its later ids need."""
        self.shown = np.zeros(ids.action_count, np.int64)
        """For each play, its cards and those that its jokers stand for, as holdings."""

        cards = [it.cards if isinstance(it, Reading) else it or 0 for it in ids.examples]
        moves = np.zeros(ids.action_count, _NODE)
        moves["needs"] = needs = [holdings_of(each, self.by_suit) for each in cards]
        moves["root"] = [0 if id in plays else count_bits(it) for id, it in enumerate(cards)]
        for id, play in plays.items():
            assert play.shape is not None
            moves["shape"][id] = shape = self.shape_numbers[play.shape]
            stand_ins = repertoire.pack.set_of(play.move.stand_ins)
            self.shown[id] = holdings_of(play.cards | stand_ins, self.by_suit)
            if id < PASS:
                self.first_ids[shape] |= 1 << id
            else:
                self.further[shape] |= needs[id]
        moves["place"][np.lexsort((self.shown, moves["needs"]))] = range(len(moves))
        self.nodes, self.branches = _linked(moves)


def _linked(moves: Row) -> tuple[Row, Row]:
    """The moves, followed by the other nodes that their paths need, and the branches."""
    numbers: dict[tuple[int, ...], int] = {}
    for id in range(PASS + 1, len(moves)):
        path = (int(moves["root"][id]), *set_bits(int(moves["needs"][id])))
        while path in numbers:
            path += (_AGAIN,)
        numbers[path] = id
    stems = {path[:stop] for path in numbers for stop in range(2, len(path))}
    others = [*sorted(stems - numbers.keys()), *[(root,) for root in reversed(range(ROOTS))]]
    numbers |= {path: number for number, path in enumerate(others, len(moves))}
    nodes = np.concatenate([moves, np.zeros(len(others), _NODE)])
    nodes["place"][len(moves) :] = -1

    children: dict[int, list[int]] = defaultdict(list)
    for path, node in sorted(numbers.items()):
        nodes["bit"][node] = path[-1]
        nodes["parent"][node] = parent = numbers.get(path[:-1], NO_MOVE)
        if parent != NO_MOVE:
            nodes["children"][parent] |= 1 << path[-1]
            children[parent].append(node)
    branches: list[int] = []
    for parent, found in children.items():
        nodes["branch"][parent] = len(branches)
        branches += found
    return nodes, np.array(branches, np.int64)


@inlined
def next_held(nodes: Row, branches: Row, after: int, holdings: int) -> int:
    """The next move, depth first, that needs only these holdings. After the last, ``NO_MOVE``."""
    holdings |= 1 << _AGAIN
    while True:
        node = nodes[uint64(after)]
        ways = node.children & holdings
        while not ways:
            if node.parent == NO_MOVE:
                return NO_MOVE
            later, node = -2 << node.bit, nodes[uint64(node.parent)]
            ways = node.children & holdings & later
        after = branches[uint64(node.branch + count_bits(node.children & ((ways & -ways) - 1)))]
        if nodes[uint64(after)].place >= 0:
            return after  # type: ignore[no-any-return]
