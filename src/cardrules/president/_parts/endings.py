"""How the solver searches President: suits that do not matter are searched once."""

from collections.abc import Hashable, Sequence

from cardrules._core.errors import ConfigError
from cardrules.president._actions import Move
from cardrules.president._config import Mode, points_by_place
from cardrules.president._round import Phase
from cardrules.president._state import State, legal_actions, transposition_key
from cardrules.solver._search import RAISE, Search


class EndingSearch(Search):
    def __init__(self, root: State, against: int | None, max_nodes: int) -> None:
        if root.config.mode is Mode.QUICK:
            raise ConfigError("solve needs seats that take turns, so it cannot serve mode=quick.")
        super().__init__(root, against, max_nodes)
        self._points = points_by_place(root.config)
        self._against = against

    def key(self, state: State) -> Hashable:
        return transposition_key(state, distinct=True)

    def moves(self, state: State, seat: int) -> Sequence[Move]:
        """In the exchange a gift's suits may matter, since it may hold the opening card."""
        return legal_actions(state, seat, distinct=state.phase is not Phase.EXCHANGE)

    def ideal(self, state: State, sign: int) -> float:
        """The points of the best place that is still open."""
        open_places = dict(enumerate(self._points))
        for out in state.finished:
            points = open_places.pop(out.place)
            if out.seat == self._against:
                return sign * points
        return max(open_places.values()) if sign == RAISE else -min(open_places.values())
