"""The engine's rulings under one config, worked out to the end and copied into arrays.

Each outcome that play can reach has a number. A pile has the number of the outcome that leaves it
with no other effect, and the two empty piles are 0 and, in a revolution, 1.
"""

import functools
from collections.abc import Iterable
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from cardrules import encoding
from cardrules._core.errors import ConfigError
from cardrules._core.house_rules import rule_name
from cardrules._core.options import refuse_other_options
from cardrules.fast._policy import weights_of
from cardrules.president._config import Config, points_by_place
from cardrules.president._parts import heuristic
from cardrules.president._parts.action_ids import COMPILED_OPTIONS, PASS, Ids
from cardrules.president._parts.heuristic.features import GROUPS
from cardrules.president._parts.kernels.move_tree import MoveTree
from cardrules.president._parts.outcomes import Outcome, Outlook, in_brief, with_answers
from cardrules.president._rulebook import Rulebook, Ruling, rulebook_of
from cardrules.president.rules import Bind, ChangeDirection, Close, Mark, Pile, Reverse, Skip

MOST_SEATS = 8
_MOST_PILES_A_SHAPE = 32
"""So many piles are tabulated for each shape of play, or ``_FEWEST_PILES`` if that is more."""
_FEWEST_PILES, _MOST_OUTCOMES = 4096, 1 << 15
_EFFECTS = (Reverse, Mark, ChangeDirection, Close, Skip, Bind)
"""Those that an outcome can hold. A rule that has any other is refused by name."""

MEETS_A_BIND = 1 << 15
"""Is in an edge if a seat that is bound may make the play too."""

_OUTLOOK = list(Outlook.__annotations__.items())
_OUTCOME = [
    ("pile", int),
    ("plays", int, 2),  # The legal ids up to the pass, as a mask: of a free seat, of a bound one.
    ("further", int),  # The holdings that any other legal play needs.
    *_OUTLOOK,
]


class Tables(NamedTuple):
    """Each field here slows every call from Python, so the plain options are in the position."""

    outcomes: Any
    """By their numbers, as records with the fields of ``_OUTCOME``."""
    edges: NDArray[np.uint16]
    """By pile and shape: the number of the play's outcome, or 0 if it is illegal."""
    nodes: Any
    branches: NDArray[np.int64]
    """This and ``nodes`` are the ``MoveTree``."""
    points: NDArray[np.int64]
    """By place."""
    leads: Any
    weights: NDArray[np.int8]
    """This and ``leads`` are the policy's."""


class Survey:
    """A walk over all of a table's piles."""

    def __init__(self, rulebook: Rulebook) -> None:
        config = rulebook.config
        self._rulebook = rulebook
        self.tree = tree = MoveTree(cast(Ids, encoding.encoder(config)), rulebook.repertoire)
        self.piles: dict[Pile, int] = {}
        """With their numbers."""
        self._to_answer = [rulebook.empty_pile(False), rulebook.empty_pile(True)]
        self._numbers: dict[Outcome, int] = {}
        self._rows: dict[Pile, dict[int, int]] = {}
        for pile in self._to_answer:
            self._number(Outcome(pile))
        for pile in self._to_answer:  # The list grows meanwhile.
            if pile not in self._rows:
                self._rows[pile] = self._row(pile)
        edges = np.zeros((len(self._numbers), len(tree.shapes)), np.uint16)
        for pile, row in self._rows.items():
            edges[self.piles[pile], list(row)] = list(row.values())
        leads = heuristic.leads_of(rulebook)
        self.tables = Tables(
            outcomes=_records(map(self._record, self._numbers), _OUTCOME),
            edges=edges,
            nodes=tree.nodes,
            branches=tree.branches,
            points=np.array(points_by_place(config), np.int64),
            leads=_records([leads[place] for place in range(2 * GROUPS)], _OUTLOOK),
            weights=weights_of(heuristic.__name__),
        )

    def _number(self, outcome: Outcome) -> int:
        if (number := self._numbers.get(outcome)) is not None:
            return number
        if len(self._numbers) + 2 > _MOST_OUTCOMES or len(self.piles) >= self._most_piles:
            names = ", ".join(map(rule_name, outcome.pile.config.house_rules))
            raise ConfigError(
                f"fast cannot serve the house rules {names}: they make more than "
                f"{len(self.piles):,} different piles. Leave fewer marks."
            )
        if outcome.pile not in self.piles:
            self.piles[outcome.pile] = self._numbers[Outcome(outcome.pile)] = len(self._numbers)
        if not outcome.closes:
            self._to_answer.append(outcome.pile)
        return self._numbers.setdefault(outcome, len(self._numbers))

    @property
    def _most_piles(self) -> int:
        return max(_FEWEST_PILES, _MOST_PILES_A_SHAPE * len(self.tree.shapes))

    def _row(self, pile: Pile) -> dict[int, int]:
        """The edge of each legal shape, by the shape's number."""
        rulebook, row = self._rulebook, {}
        for play in rulebook.legal_among(pile, self.tree.shapes):
            matches = pile.top is not None and pile.top.strength == play.strength
            meets_a_bind = matches and not rulebook.objection(pile, play, True)
            outcome = in_brief(_checked(rulebook.ruling_if_legal(pile, play)))
            row[self.tree.shape_numbers[play]] = self._number(outcome) | MEETS_A_BIND * meets_a_bind
        return row

    def _record(self, outcome: Outcome) -> tuple[Any, ...]:
        """Nobody answers a play that closes, but its pile is seen if it ends the match."""
        pile, tree = outcome.pile, self.tree
        row = self._rows.get(pile, {})
        free = bound = 1 << PASS if pile.top else 0
        further = 0
        for shape, edge in row.items():
            free, further = free | tree.first_ids[shape], further | tree.further[shape]
            bound |= tree.first_ids[shape] if edge & MEETS_A_BIND else 0
        outlook = with_answers(outcome, [tree.shapes[shape] for shape in row])
        return self.piles[pile], (free, bound), further, *outlook


def _records(rows: Iterable[tuple[Any, ...]], fields: Any) -> Any:
    return np.array(list(map(tuple, rows)), np.dtype(fields, align=True))


def _checked(ruling: Ruling) -> Ruling:
    for effect, rule in (*ruling.at_once, *ruling.deferred):
        if type(effect) not in _EFFECTS:
            raise ConfigError(
                f"fast cannot serve the house rule {rule_name(rule)}, which has the effect "
                f"{type(effect).__name__}."
            )
    return ruling


def tables_of(config: Config) -> Tables:
    return survey_of(rulebook_of(config)).tables


def survey_of(rulebook: Rulebook) -> Survey:
    survey = _survey_or_refusal(rulebook)
    if isinstance(survey, str):
        raise ConfigError(survey)
    return survey


@functools.lru_cache(maxsize=16)
def _survey_or_refusal(rulebook: Rulebook) -> Survey | str:
    """A refusal is kept too, since a search asks again at every move."""
    try:
        refuse_other_options(rulebook.config, COMPILED_OPTIONS, "fast")
        if rulebook.config.players > MOST_SEATS:
            return f"fast serves the option players only up to {MOST_SEATS}."
        return Survey(rulebook)
    except ConfigError as refusal:
        return str(refusal)
