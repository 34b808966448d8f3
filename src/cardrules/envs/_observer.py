"""What a seat observes of an OpenSpiel state, as text and as an array."""

from typing import Any

import numpy as np
import pyspiel

from cardrules import encoding
from cardrules._core.errors import ConfigError


class Observer:
    """With perfect recall, the text covers the whole match and the array the current deal."""

    def __init__(self, view: Any, kind: Any) -> None:
        self._recalls, self._public = kind.perfect_recall, kind.public_info
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ConfigError("An observer sees one seat's cards or none, never every seat's.")
        if not self._public and (self._recalls or not self._private):
            raise ConfigError("Without what is public, an observer sees one seat's hand as it is.")
        self.tensor: Any = None
        self.dict = {}
        if not self._recalls or encoding.has_history(view):
            parts = encoding.layout(view, history=self._recalls)
            self._row = np.zeros(encoding.observation_size(view, history=self._recalls), np.float32)
            self.dict = {
                name: self._row[where]
                for name, where in parts.items()
                if self._public or name == "hand"
            }
            self.tensor = self._row if self._public else self.dict.get("hand")

    def set_from(self, state: Any, player: int) -> None:
        if self.tensor is None:
            lacks = "history_observer" if self._recalls else "part named hand"
            raise ConfigError(f"This observer has only text, since the game has no {lacks}.")
        view = state._position.view(player if self._private else None)
        self._row[:] = 0 if view is None else encoding.observation(view, history=self._recalls)

    def string_from(self, state: Any, player: int) -> str:
        position, seat = state._position, player if self._private else None
        if not self._public:
            return f"hand: {position.hand_text(player)}"
        return str(position.recalled(seat) if self._recalls else position.observed(seat))
