"""President's endings: suits that do not matter are searched once."""

from collections.abc import Hashable, Sequence

from cardrules import president
from cardrules._core.errors import ConfigError
from cardrules.president._internals import points_by_place
from cardrules.solver._search import Search


class EndingSearch(Search):
    def __init__(self, root: president.State, against: int | None, max_nodes: int) -> None:
        if root.config.mode is president.Mode.QUICK:
            raise ConfigError("solve needs seats that take turns, so it cannot serve mode=quick.")
        super().__init__(root, against, max_nodes)
        self._points = points_by_place(root.config)
        self._against = against

    def key(self, state: president.State) -> Hashable:
        return president.transposition_key(state, distinct=True)

    def moves(self, state: president.State) -> Sequence[president.Move]:
        return president.legal_actions(state, distinct=not state.to_give)

    def ideal(self, state: president.State, sign: int) -> float:
        """The points of the best place that is still open."""
        open_places = dict(enumerate(self._points))
        for out in state.finished:
            points = open_places.pop(out.place)
            if out.seat == self._against:
                return sign * points
        return max(open_places.values()) if sign > 0 else -min(open_places.values())
