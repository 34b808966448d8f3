"""The engine's table of a President config, copied into arrays. ``_tables`` explains why.

Each pile that play can reach has a number, which is odd in a revolution. The two empty piles are
0 and 1, so ``pile & 1`` is the pile that a closed trick leaves. Moves are the ids of
``cardrules.encoding``: ``4 * strength + count - 1`` for a play, and 52 for the pass.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardrules import president
from cardrules._core.errors import ConfigError
from cardrules._core.house_rules import rule_name
from cardrules._core.options import refuse_other_options
from cardrules.encoding._president_ids import PASS
from cardrules.fast._jit import inlined
from cardrules.president._internals import Edge, Node, Table, points_by_place, set_key, table_for
from cardrules.president.rules import Pile

MOST_PILES = 4096
_OPTIONS = (
    "players",
    "mode",
    "rounds",
    "revolution",
    "skip_on_match",
    "four_closes",
    "strongest_closes",
    "finish_on_two_penalty",
    "pass_is_final",
    "allow_equal",
    "beat_own_play",
    "turn_seconds",
    "quick_seconds",
    "wild_jokers",
    "opening_card",
    "later_opener",
    "exchange",
    "return_weakest",
    "points",
    "target_score",
    "top_seat_answers",
    "house_rules",
)
"""The options that the kernels serve."""

# An edge is one int. From its lowest bits: the move, three flags, the next pile, and the skips.
MOVES = 64
CLOSES, BINDS, FOULS = 1 << 6, 1 << 7, 1 << 8
_PILE = 9
SKIP = 1 << 24
"""An edge holds this once for each seat to pass over."""


class Tables(NamedTuple):
    """Each field here slows every call from Python, so the plain options are in the position."""

    legal: NDArray[np.int64]
    """At ``2 * pile + bound``: the moves that a seat may make if it has the cards, as a mask."""
    edges: NDArray[np.int64]
    """At ``MOVES * pile + move``: what a legal play does."""
    points: NDArray[np.int64]
    """By place."""


@inlined
def legal_on(tables: Tables, pile: int, bound: int) -> int:
    moves: int = tables.legal[np.uint64(2 * pile + bound)]  # Unsigned, so that it cannot wrap.
    return moves


@inlined
def edge_of(tables: Tables, pile: int, move: int) -> int:
    edge: int = tables.edges[np.uint64(MOVES * pile + move)]
    return edge


@inlined
def pile_after(edge: int) -> int:
    return (edge & (SKIP - 1)) >> _PILE


def tables_of(config: president.Config) -> Tables:
    return _served(table_for(config)).tables


def piles_of(config: president.Config) -> dict[int, Pile]:
    """By their numbers."""
    return {number: node.pile for number, node in _served(table_for(config)).nodes}


def number_of(node: Node) -> int:
    return _served(node.table).numbers[_key(node.pile)]


def _key(pile: Pile) -> tuple[object, ...]:
    """Nodes will not do as keys, since the engine may forget one and make it again."""
    return pile.top, pile.run, pile.reversed, pile.revolution, pile.marks


class _Survey:
    """A walk over all of a table's piles."""

    def __init__(self, table: Table) -> None:
        self.nodes: list[tuple[int, Node]] = []
        self.numbers: dict[tuple[object, ...], int] = {}
        self._unused = [0, 1]
        for node in table.openings:
            self._number(node)
        self._to_answer, rows = list(table.openings), {}
        for node in self._to_answer:  # The list grows meanwhile.
            if (number := self._number(node)) not in rows:
                rows[number] = self._row(node)
        legal = np.zeros((max(self.numbers.values()) + 1, 2), np.int64)
        edges = np.zeros((len(legal), MOVES), np.int64)
        for number, row in rows.items():
            legal[number], edges[number] = row
        self.tables = Tables(
            legal=legal.ravel(),
            edges=edges.ravel(),
            points=np.array(points_by_place(table.config), np.int64),
        )

    def _number(self, node: Node) -> int:
        pile, key = node.pile, _key(node.pile)
        if key not in self.numbers:
            if len(self.nodes) == MOST_PILES:
                names = ", ".join(map(rule_name, pile.config.house_rules))
                raise ConfigError(
                    f"fast cannot serve the house rules {names}: they make more than "
                    f"{MOST_PILES:,} different piles. Leave fewer marks."
                )
            self.numbers[key] = self._unused[pile.revolution]
            self._unused[pile.revolution] += 2
            self.nodes.append((self.numbers[key], node))
        return self.numbers[key]

    def _row(self, node: Node) -> tuple[tuple[int, int], list[int]]:
        """The moves of a free seat and of a bound one, and the edges."""
        pile, edges = node.pile, [0] * MOVES
        free = bound = 1 << PASS if pile.top else 0
        for move in range(PASS):
            strength, count = move // 4, move % 4 + 1
            matches = pile.top is not None and pile.top.strength == strength
            if matches and pile.run + count > 4:
                continue  # The pack has too few cards.
            if edge := node.edges[set_key(strength, count)]:
                edges[move] = move | self._packed(edge)
                free |= 1 << move
                if matches and node.twin().edges[set_key(strength, count)]:
                    bound |= 1 << move
        return (free, bound), edges

    def _packed(self, edge: Edge) -> int:
        """Nobody answers a play that closes, but its pile is seen if it ends the match."""
        effects, pile = edge.effects, self._number(edge.node)
        if not effects.closes:
            self._to_answer.append(edge.node)
        flags = CLOSES * bool(effects.closes) | BINDS * effects.binds | FOULS * effects.fouls
        return flags | pile << _PILE | SKIP * len(effects.skips)


@functools.lru_cache(maxsize=16)
def _survey_or_refusal(table: Table) -> _Survey | str:
    """A refusal is kept too, since a search asks again at every move."""
    try:
        refuse_other_options(table.config, _OPTIONS, "fast")
        for rule in table.config.house_rules:
            if rule.reads_suits:
                return f"fast cannot serve the house rule {rule_name(rule)}, which reads suits."
        return _Survey(table)
    except ConfigError as refusal:
        return str(refusal)


def _served(table: Table) -> _Survey:
    survey = _survey_or_refusal(table)
    if isinstance(survey, str):
        raise ConfigError(survey)
    return survey
