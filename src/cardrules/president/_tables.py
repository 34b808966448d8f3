"""The rules' answers, worked out once for each pile and play, and then looked up.

Calling the hooks at every move would make the engine four times slower. So each config has a
graph: a :class:`Node` is a pile, and its edges are the plays. It is filled as matches reach it,
since marks can make the whole of it huge. The engine, the sampler and the kernels all read it.
"""

from __future__ import annotations

import threading
import weakref
from collections.abc import Callable
from typing import Any

import attrs

from cardrules._core.config_rules import kept_by_config
from cardrules._core.errors import IllegalAction
from cardrules.president._answers import is_a_play, why_no_answer
from cardrules.president._config import Config, Mode, reads_suits, suits_matter
from cardrules.president._hooks import Effects, Hooks
from cardrules.president._masks import JOKER, cards_of_rank
from cardrules.president._shapes import NO_SHAPE, WITHOUT_SUITS, set_key, shape_of
from cardrules.president._turns import turns_for
from cardrules.president.rules import Pile, Shape

MOST_ANSWERS = 1_000_000
"""Over all configs, where a new node or edge counts as ten. Past it, all is forgotten."""
_WEIGHT = 10

ANY_COUNT, UNEVEN, _UNSURVEYED = 0, -1, -2
"""What a node's ``count`` is, where it is not the size of every legal play."""


@attrs.frozen(eq=False)
class Edge:
    """What a legal play leads to."""

    node: Node
    """The pile with the play on top, even if the play closes the trick."""
    effects: Effects
    is_quiet: bool
    """Whether the turn just moves on: the play does not close, skip or bind."""


class Node:
    """A pile, for a seat that is bound or for one that is not."""

    __slots__ = ("_twin", "answers", "bound", "count", "edges", "pile", "table")

    def __init__(self, table: Table, pile: Pile, bound: bool) -> None:
        self.table, self.pile, self.bound = table, pile, bound
        self.edges = _Edges(self._edge)
        """By the key of a play's shape. It is ``None`` for a play that is not legal here."""
        self.count, self.answers = _UNSURVEYED, 0
        """See :meth:`survey`."""
        self._twin: Node | None = None

    def shape(self, key: int) -> Shape | None:
        """What the rules see of a play, or ``None`` if it is no play under this config."""
        shape = None if key == NO_SHAPE else self.table.shape(key)
        return shape if shape and is_a_play(self.pile.config, shape) else None

    def why_not(self, play: Shape) -> IllegalAction | None:
        refusal = why_no_answer(self.table.hooks, self.pile, play, self.bound)
        return None if refusal is None else refusal()

    def twin(self) -> Node:
        """The same pile for a bound seat, if this one is for a free seat, and the reverse."""
        if self._twin is None:
            pile = self.pile
            self._twin = self.table.node(
                pile.top, pile.run, pile.reversed, pile.revolution, pile.marks, not self.bound
            )
        return self._twin

    def survey(self) -> int:
        """Set ``count`` and ``answers``, if the legal plays are just the sets of that many of
        those cards. They usually are, and can then be listed without a look at each."""
        legal = [
            (strength, count)
            for strength in range(JOKER if self.table.is_plain else 0)
            for count in (1, 2, 3, 4)
            if self.edges[set_key(strength, count)]
        ]
        counts = {count for _, count in legal}
        self.answers = sum({cards_of_rank(strength) for strength, _ in legal})
        if not self.table.is_plain or (self.pile.top and len(counts) > 1):
            self.count = UNEVEN
        else:
            self.count = max(counts, default=1) if self.pile.top else ANY_COUNT
        return self.count

    def _edge(self, key: int) -> Edge | None:
        if key & ~WITHOUT_SUITS and not self.table.reads_suits:
            return self.edges[key & WITHOUT_SUITS]
        play, pile = self.shape(key), self.pile
        if play is None or why_no_answer(self.table.hooks, pile, play, self.bound):
            return None
        effects = self.table.hooks.effects(pile, play)
        covered = self.table.node(
            top=play,
            run=pile.run_after(play),
            reversed=pile.reversed ^ effects.turns_round ^ effects.turns_trick,
            revolution=pile.revolution ^ effects.turns_round,
            marks=pile.marks | effects.marks,
            bound=False,
        )
        _MEMORY.spend(_WEIGHT)
        is_quiet = not (effects.closes or effects.skips or effects.binds)
        return Edge(covered, effects, is_quiet)


class _Edges(dict[int, "Edge | None"]):
    __slots__ = ("_work_out",)

    def __init__(self, work_out: Callable[[int], Edge | None]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> Edge | None:
        edge = self[key] = self._work_out(key)
        _MEMORY.spend(1)
        return edge


class Table:
    """One config's graph, and its table of turns."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.hooks = Hooks(config)
        self.turns = turns_for(config)
        self.reads_suits = reads_suits(config)
        self.is_quick = config.mode is Mode.QUICK
        self.suits_matter = suits_matter(config)
        self.is_plain = not (config.jokers or self.suits_matter)
        """Whether a play is only a rank and a count."""
        self._nodes: dict[tuple[Any, ...], Node] = {}
        self.openings = tuple(
            Node(self, Pile(config=config, reversed=turned, revolution=turned), False)
            for turned in (False, True)
        )
        """The empty pile under the normal order, and in a revolution."""

    def shape(self, key: int) -> Shape:
        """What the rules see of a play."""
        return shape_of(key if self.reads_suits else key & WITHOUT_SUITS, self.reads_suits)

    def node(
        self,
        top: Shape | None,
        run: int,
        reversed: bool,
        revolution: bool,
        marks: frozenset[str],
        bound: bool,
    ) -> Node:
        if top is None:
            return self.openings[revolution]
        key = (top, run, reversed, revolution, marks, bound)
        node = self._nodes.get(key)
        if node is None:
            _MEMORY.spend(_WEIGHT)
            pile = Pile(self.config, top, run, reversed, revolution, marks)
            node = self._nodes[key] = Node(self, pile, bound)
        return node

    def forget(self) -> None:
        """A state that holds one of the nodes loses nothing: the node fills again."""
        nodes, self._nodes = self._nodes, {}
        for node in (*self.openings, *list(nodes.values())):
            node.edges.clear()


class _Memory:
    """Bounds what all the tables hold, those that only a running match keeps alive included."""

    def __init__(self) -> None:
        self._tables: weakref.WeakSet[Table] = weakref.WeakSet()
        self._lock = threading.Lock()
        self._spent = 0

    def watch(self, table: Table) -> Table:
        with self._lock:
            self._tables.add(table)
        return table

    def spend(self, answers: int) -> None:
        self._spent += answers
        if self._spent > MOST_ANSWERS:
            with self._lock:
                self._spent = 0
                for table in self._tables:
                    table.forget()


_MEMORY = _Memory()


@kept_by_config
def table_for(config: Config) -> Table:
    return _MEMORY.watch(Table(config))
