"""The engine's rulings under one config, worked out to the end and copied into arrays.

Each pile that play can reach has a number, which is odd in a revolution. The two empty piles are
0 and 1, so ``pile & 1`` is the pile that a closed trick leaves. Moves are the ids of
``cardrules.encoding``: ``4 * strength + count - 1`` for a play, and 52 for the pass.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardrules._core.errors import ConfigError
from cardrules._core.house_rules import rule_name
from cardrules._core.options import refuse_other_options
from cardrules._core.pack import weakest
from cardrules.fast._jit import inlined
from cardrules.president._config import Config, points_by_place
from cardrules.president._parts.action_ids import COMPILED_OPTIONS, PASS
from cardrules.president._parts.outcomes import Outcome, outcome_of
from cardrules.president._rulebook import Rulebook, Ruling, rulebook_of
from cardrules.president.rules import Bind, Close, Mark, Pile, Reverse, Skip

MOST_PILES = 4096
FEWEST_SEATS, MOST_SEATS = 3, 8
_EFFECTS = (Reverse, Mark, Close, Skip, Bind)
"""Those that an edge can hold. A rule that has any other is refused by name."""

MOVES = 64
"""The room for one pile's edges."""

# An *edge* is what one play does on one pile, as an int.
# From its lowest bits: three flags, the next pile, and the skips.
CLOSES, BINDS, FOULS = 1, 2, 4
_PILE = 3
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


def tables_of(config: Config) -> Tables:
    return _served(rulebook_of(config)).tables


def piles_of(config: Config) -> dict[int, Pile]:
    """By their numbers."""
    return dict(_served(rulebook_of(config)).piles)


def number_of(rulebook: Rulebook, pile: Pile) -> int:
    return _served(rulebook).numbers[pile]


class _Survey:
    """A walk over all of a table's piles."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self.piles: list[tuple[int, Pile]] = []
        self.numbers: dict[Pile, int] = {}
        self._unused = [0, 1]
        self._to_answer, rows = [rulebook.empty_pile(False), rulebook.empty_pile(True)], {}
        for pile in self._to_answer:
            self._number(pile)
        for pile in self._to_answer:  # The list grows meanwhile.
            if (number := self._number(pile)) not in rows:
                rows[number] = self._row(pile)
        legal = np.zeros((max(self.numbers.values()) + 1, 2), np.int64)
        edges = np.zeros((len(legal), MOVES), np.int64)
        for number, row in rows.items():
            legal[number], edges[number] = row
        self.tables = Tables(
            legal=legal.ravel(),
            edges=edges.ravel(),
            points=np.array(points_by_place(rulebook.config), np.int64),
        )

    def _number(self, pile: Pile) -> int:
        if pile not in self.numbers:
            if len(self.piles) == MOST_PILES:
                names = ", ".join(map(rule_name, pile.config.house_rules))
                raise ConfigError(
                    f"fast cannot serve the house rules {names}: they make more than "
                    f"{MOST_PILES:,} different piles. Leave fewer marks."
                )
            self.numbers[pile] = self._unused[pile.revolution]
            self._unused[pile.revolution] += 2
            self.piles.append((self.numbers[pile], pile))
        return self.numbers[pile]

    def _row(self, pile: Pile) -> tuple[tuple[int, int], list[int]]:
        """The moves of a free seat and of a bound one, and the edges."""
        rulebook, edges = self._rulebook, [0] * MOVES
        free = bound = 1 << PASS if pile.top else 0
        for move in range(PASS):
            strength, count = move // 4, move % 4 + 1
            matches = pile.top is not None and pile.top.strength == strength
            if matches and pile.run + count > 4:
                continue  # The pack has too few cards.
            cards = weakest(rulebook.repertoire.pack.of_strength[strength], count)
            shape = rulebook.repertoire.play(0, cards).shape
            assert shape is not None
            if not rulebook.objection(pile, shape, False):
                _check_effects(rulebook.ruling(pile, shape, False))
                outcome = outcome_of(rulebook, pile, shape)
                assert outcome is not None
                edges[move] = self._packed(outcome)
                free |= 1 << move
                if matches and not rulebook.objection(pile, shape, True):
                    bound |= 1 << move
        return (free, bound), edges

    def _packed(self, effects: Outcome) -> int:
        """Nobody answers a play that closes, but its pile is seen if it ends the match."""
        pile = self._number(effects.pile)
        if not effects.closes:
            self._to_answer.append(effects.pile)
        flags = CLOSES * effects.closes | BINDS * effects.binds | FOULS * effects.fouls
        return flags | pile << _PILE | SKIP * effects.skips


def _check_effects(ruling: Ruling) -> None:
    for effect, rule in (*ruling.at_once, *ruling.deferred):
        if type(effect) not in _EFFECTS:
            raise ConfigError(
                f"fast cannot serve the house rule {rule_name(rule)}, which has the effect "
                f"{type(effect).__name__}."
            )


@functools.lru_cache(maxsize=16)
def _survey_or_refusal(rulebook: Rulebook) -> _Survey | str:
    """A refusal is kept too, since a search asks again at every move."""
    try:
        refuse_other_options(rulebook.config, COMPILED_OPTIONS, "fast")
        if not FEWEST_SEATS <= rulebook.config.players <= MOST_SEATS:
            return f"fast serves the option players only from {FEWEST_SEATS} to {MOST_SEATS}."
        for rule in rulebook.config.house_rules:
            if rule.reads_suits:
                return f"fast cannot serve the house rule {rule_name(rule)}, which reads suits."
        return _Survey(rulebook)
    except ConfigError as refusal:
        return str(refusal)


def _served(rulebook: Rulebook) -> _Survey:
    survey = _survey_or_refusal(rulebook)
    if isinstance(survey, str):
        raise ConfigError(survey)
    return survey
