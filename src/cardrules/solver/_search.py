"""Backward induction through any game's public functions, with a transposition table."""

import math
from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias

from cardrules._core.autoplay import out_of_turn_seats
from cardrules._core.errors import CardRulesError, ConfigError

Scores: TypeAlias = tuple[int, ...]

RAISE, LOWER = 1, -1
"""What a seat would do to a score, as the sign to multiply it by."""


class TooLarge(CardRulesError):
    """A position needs more nodes than :func:`solve` may search, or its deal need never end."""

    __module__ = "cardrules.solver"


class Search:
    """Solves the states of one deal. A game's part may subclass it, to search less."""

    def __init__(self, root: Any, against: int | None, max_nodes: int, sign: int = RAISE) -> None:
        """``sign`` is what each seat would do to its own score."""
        self.root, self.game = root, root.game
        self.aims = [
            (seat, sign) if against in (None, seat) else (against, -sign)
            for seat in range(len(root.scores))
        ]
        """For each seat, whose score it plays for, and whether to raise it or to lower it."""
        self.nodes, self.max_nodes = 0, max_nodes
        self._known: dict[Hashable, Scores] = {}

    def has_ended(self, state: Any) -> bool:
        return bool(state.is_over or state.deal_number != self.root.deal_number)

    def scores(self, state: Any) -> Scores:
        """What each seat scores in the deal, with best play from ``state``."""
        if self.has_ended(state):
            return tuple([b - a for a, b in zip(self.root.scores, state.scores, strict=True)])
        key = self.key(state)
        found = self._known.get(key)
        if found is None:
            self._known[key] = ()  # This marks the states that are being searched.
            found = self._known[key] = self.work_out(state)
        elif not found:
            raise TooLarge(
                f"A position of {self.game.name} can come round again, so this deal need never "
                "end. If the two states differ, transposition_key must tell them apart."
            )
        return found

    def work_out(self, state: Any) -> Scores:
        return self._choice(state, *self.movers(state))

    def _choice(self, state: Any, seat: int, *later: int) -> Scores:
        """The best that the seat can do: by a move or, if ``later`` seats follow, by waiting."""
        whose, sign = self.aims[seat]
        best: Scores = ()
        best_worth, ideal = -math.inf, self.ideal(state, sign)
        for move in self.moves(state, seat):
            self.nodes += 1
            if self.nodes > self.max_nodes:
                raise self.too_large()
            scores = self.scores(self.game.apply(state, move))
            if sign * scores[whose] > best_worth:
                best, best_worth = scores, sign * scores[whose]
                if best_worth >= ideal:
                    return best
        if later and sign * (scores := self._choice(state, *later))[whose] > best_worth:
            best = scores
        return best

    def movers(self, state: Any) -> tuple[int, ...]:
        """In the order that they are asked: those that may move out of turn, and the one to act."""
        if len(state.to_act) > 1:
            raise ConfigError(
                f"solve needs seats that take turns, but in this deal of {self.game.name} seats "
                f"{', '.join(map(str, state.to_act))} may act at once."
            )
        return (*out_of_turn_seats(state), *state.to_act)

    def key(self, state: Any) -> Hashable:
        key: Hashable = self.game.transposition_key(state)
        return key

    def moves(self, state: Any, seat: int) -> Sequence[Any]:
        """The seat's moves in their order, less any that is no different from an earlier one."""
        moves: Sequence[Any] = self.game.legal_actions(state, seat)
        return moves

    def ideal(self, state: Any, sign: int) -> float:
        """The most that ``sign`` times the score that the mover plays for could come to."""
        return math.inf

    def too_large(self) -> TooLarge:
        return TooLarge(
            f"This position needs more than {self.max_nodes:,} nodes. Solve one with fewer cards "
            "left, or raise max_nodes."
        )
