"""Finding the encoder of a config, and laying its parts end to end."""

from collections.abc import Callable
from itertools import accumulate
from types import MappingProxyType
from typing import Any, Protocol

import numpy as np

from cardrules._core.errors import ConfigError
from cardrules._core.memory import kept_by_config
from cardrules._core.protocols import AnyGame, Encoder, Observer, part_of
from cardrules._core.refusals import wrong_type
from cardrules._storage.games import home_of
from cardrules.encoding._rows import Row, RowObserver


class Arrays(Protocol):
    """A game's part ``arrays``. A game may instead have these members itself."""

    def encoder(self, config: Any, /) -> Encoder[Any, Any]:
        """The config's ids and observations, or a ``ConfigError`` that names an option."""

    def history_observer(self, config: Any, /) -> Observer[Any]:
        """The parts that ``history=True`` adds. A game may leave this out."""


def arrays_of(game: AnyGame) -> Arrays:
    """The game's part ``arrays``, or the game itself if it has an ``encoder`` of its own."""
    arrays: Arrays | None = game if hasattr(game, "encoder") else part_of(game, "arrays")  # type: ignore[assignment]
    if arrays is None:
        raise ConfigError(f"{game.name} is not Encodable: it has no encoder function.")
    return arrays


class Layout:
    """The parts of one or more observers, end to end."""

    def __init__(self, *observers: Observer[Any]) -> None:
        sizes = [part for observer in observers for part in observer.parts.items()]
        ends = zip(sizes, accumulate(size for _, size in sizes), strict=True)
        self._observers = observers
        self.size = sum(size for _, size in sizes)
        self.places = MappingProxyType({name: slice(end - size, end) for (name, size), end in ends})
        if len(self.places) != len(sizes):
            raise ConfigError("A part of the history must not have the name of another part.")
        first, *others = observers
        self.row: Callable[[Any], Row] = (
            first.row if isinstance(first, RowObserver) and not others else self._part_by_part
        )
        """From a view to its observation."""

    def _part_by_part(self, view: Any) -> Row:
        row = np.zeros(self.size, np.float32)
        parts = {name: row[where] for name, where in self.places.items()}
        for observer in self._observers:
            observer.observe(view, parts)
        return row


class Encoding:
    """One config's encoder, and its layouts."""

    def __init__(self, encoder: Encoder[Any, Any], history: Observer[Any] | None) -> None:
        self.encoder = encoder
        self.has_history = history is not None
        self._plain = Layout(encoder)
        self.row = self._plain.row
        """From a view to its observation without history."""
        self._with_history = None if history is None else Layout(encoder, history)

    def layout(self, history: bool) -> Layout:
        found = self._with_history if history else self._plain
        if found is None:
            raise ConfigError("history=True needs a game that has a history_observer function.")
        return found


def is_view(value: Any) -> bool:
    return isinstance(value, getattr(getattr(value, "game", None), "View", ()))


def game_of(value: Any, game: AnyGame | None, wanted: str) -> AnyGame:
    """``game`` if it is given, or else the module that is the game of the value's class."""
    found = home_of(type(value)) if game is None else game
    if found is None:
        hint = "If it belongs to a game that is an object and not a module, pass game= too."
        raise TypeError(f"{wrong_type(value, wanted)} {hint}")
    return found


class _Finder:
    """Remembers its last answer, since hashing a config takes as long as making an observation."""

    def __init__(self) -> None:
        self._last: tuple[Any, ...] = (None, None, None, None)

    def of_view(self, view: Any) -> Encoding:
        view_class, game, config, found = self._last
        if type(view) is view_class and view.game is game and view.config is config:
            return found  # type: ignore[no-any-return]
        if not is_view(view):
            raise wrong_type(view, "a view")
        made = _encoding(view.game, getattr(view, "config", None))
        if hasattr(view, "config"):
            self._last = type(view), view.game, view.config, made
        return made


of_view = _Finder().of_view


def of_config(config: Any, game: AnyGame | None) -> Encoding:
    """A view may stand for its config."""
    if is_view(config):
        return of_view(config)
    game = game_of(config, game, "a config or a view")
    if not isinstance(config, game.Config):
        raise wrong_type(config, f"a config or a view of {game.name}")
    return _encoding(game, config)


def _encoding(game: AnyGame, config: Any) -> Encoding:
    arrays = arrays_of(game)
    return _made(config, arrays.encoder, getattr(arrays, "history_observer", None))


@kept_by_config
def _made(
    config: Any, make: Callable[[Any], Any], make_history: Callable[[Any], Any] | None
) -> Encoding:
    return Encoding(make(config), make_history(config) if make_history else None)
