"""Solving a position of any game."""

from collections.abc import Mapping
from typing import Any, Generic, Protocol, TypeVar, final

import attrs

from cardrules._core.autoplay import winning_sign
from cardrules._core.containers import FrozenMapping
from cardrules._core.dispatch import transposition_key
from cardrules._core.options import checked_whole
from cardrules._core.protocols import Game, OfGame, part_of
from cardrules._core.refusals import wrong_type
from cardrules.solver._search import Search, TooLarge

M = TypeVar("M")


class EndingsPart(Protocol):
    """A game's part ``endings``. A game without one is searched move by move."""

    @property
    def EndingSearch(self) -> type[Search]:
        """A search that finds the same scores with less work."""


@final
@attrs.frozen(kw_only=True)
class Solution(Generic[M]):
    """How a deal ends under best play with open hands."""

    scores: tuple[int, ...]
    """What each seat scores in the whole deal, with what it had taken before the position."""
    line: tuple[M, ...]
    """The moves that lead to those scores, up to the end of the deal."""
    outcomes: Mapping[M, tuple[int, ...]] = attrs.field(repr=False)
    """The scores that each legal move leads to, in the order of the legal moves."""
    nodes: int = attrs.field(eq=False)
    """How many moves the search tried."""

    @property
    def move(self) -> M:
        """The best move for the seat to act, unless another seat does best to jump in first."""
        return self.line[0]


def solve(
    state: OfGame[Game[Any, Any, Any, Any, M, Any]],
    *,
    against: int | None = None,
    max_nodes: int = 500_000,
) -> Solution[M]:
    """Play the rest of the deal perfectly, with every seat seeing every card.

    Each seat plays for its own score in the deal, and expects the others to do the same. Among
    moves that score alike for it, a seat takes the first in the order of ``legal_actions``. This
    is backward induction, or max\\ :sup:`n`. With three or more sides it guarantees nothing, since
    a rival that breaks a tie in another way can change a seat's score.

    Seats that could move out of turn are asked first, round the table from the seat to act. Each
    waits if that is better for it than any of its moves.

    With ``against``, all the other seats play to lower that seat's score. That seat's entry in the
    scores is then the most that it can guarantee, and does not depend on ties. In a game that the
    lowest total wins, a seat plays to lower its score, and those against it to raise it.

    Raises :class:`TooLarge` past ``max_nodes``, and :class:`~cardrules.ConfigError` if several
    seats may act at once. The game must be :class:`~cardrules.Solvable`.
    """
    root: Any = state
    _check_solvable(root)
    if root.is_over:
        raise ValueError("The match is over, so there is nothing to solve. Read state.results.")
    if against is not None:
        against = checked_whole("against", against, 0, len(root.scores) - 1)
    search = _search_of(root, against, checked_whole("max_nodes", max_nodes, 1))
    try:
        return _solution(search)
    except RecursionError:
        raise TooLarge(
            "The rest of this deal has more moves than Python's recursion limit allows. Solve a "
            "position nearer to its end."
        ) from None


def _check_solvable(state: Any) -> None:
    game = getattr(state, "game", None)
    if game is None or not isinstance(state, game.State):
        raise wrong_type(state, "a state, such as sample(view, rng) makes from a view")
    transposition_key(state)  # This refuses a game that has no key.


def _search_of(root: Any, against: int | None, max_nodes: int) -> Search:
    part: EndingsPart | None = part_of(root.game, "endings")
    if part is None:
        return Search(root, against, max_nodes, winning_sign(root.game, root.config))
    return part.EndingSearch(root, against, max_nodes)


def _solution(search: Search) -> Solution[Any]:
    game, state = search.game, search.root
    scores = search.scores(state)
    outcomes = {move: search.scores(game.apply(state, move)) for move in game.legal_actions(state)}
    line = []
    while not search.has_ended(state):
        # Every move before the chosen one is worse for the mover, so none has these scores.
        moves = [move for seat in search.movers(state) for move in search.moves(state, seat)]
        line.append(next(m for m in moves if search.scores(game.apply(state, m)) == scores))
        state = game.apply(state, line[-1])
    return Solution(
        scores=scores, line=tuple(line), outcomes=FrozenMapping(outcomes), nodes=search.nodes
    )
