"""Ids, masks and observations for any game that has an encoder."""

from collections.abc import Mapping
from typing import Any, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from cardrules._core.annotations import class_of, classes_in
from cardrules._core.errors import ConfigError, FormatError, shown
from cardrules._core.options import checked_whole
from cardrules._core.protocols import AnyGame, Encoder, GameView
from cardrules._core.refusals import wrong_type
from cardrules.encoding._lookup import game_of, is_view, of_config, of_view

M = TypeVar("M")

_BOOL = np.dtype(np.bool_)


def action_count(config: object, *, game: AnyGame | None = None) -> int:
    """How many ids there are under a config.

    Here and in the other functions, a view may stand for its config. ``game`` is needed only
    beside the config of a game that is an object and not a module.
    """
    return of_config(config, game).encoder.action_count


def action_id(action: object, config: Any, *, game: AnyGame | None = None) -> int:
    """The id of a seat's action under ``config``, or under a view's.

    In President, moves that differ only in suits share one. An action that no position allows,
    such as a play of mixed ranks, has no id and raises :class:`~cardrules.FormatError`.
    """
    game = config.game if is_view(config) else game_of(config, game, "a config or a view")
    kinds = tuple(map(class_of, classes_in(game.Action)))
    if not isinstance(action, kinds) or game.seat_of(action) is None:
        raise wrong_type(action, f"a seat's action in {game.name}")
    number = of_config(config, game).encoder.action_id(action)
    if number is None:
        raise _no_id(action)
    return number


def _no_id(move: object) -> FormatError:
    return FormatError(
        f"{shown(str(move))} has no id, since no position allows it under this config."
    )


def action_from_id(view: GameView[M], id: SupportsIndex) -> M:
    """The action that an id stands for, by the view's seat. President's use the lowest suits held.

    An id outside the mask gives an action too, which ``apply`` then refuses with the reason.
    """
    ids: Encoder[Any, M] = of_view(view).encoder
    if view.seat is None:
        raise ConfigError("A spectator has no actions. Pass the view of a seat.")
    number = checked_whole("id", cast(int, id), 0, ids.action_count - 1)
    return ids.action_from_id(view, view.seat, number)


def action_features(config: object, *, game: AnyGame | None = None) -> NDArray[np.float32]:
    """A new array with a row for each id, which holds the move's kind and its cards.

    A network that scores a move from its row carries what it learns over to similar moves.
    """
    ids = of_config(config, game).encoder
    if not hasattr(ids, "action_features"):
        raise ConfigError("This game's encoder has no action_features(id) method.")
    return np.array([ids.action_features(id) for id in range(ids.action_count)], np.float32)


def legal_mask(view: GameView[Any]) -> NDArray[np.bool_]:
    """For each id, whether the view's seat may take that action. All false while it may not act."""
    ids = of_view(view).encoder
    mask, id_of = bytearray(ids.action_count), ids.action_id
    for move in view.legal_actions:
        if (number := id_of(move)) is None:
            raise _no_id(move)
        mask[number] = True
    return np.frombuffer(mask, _BOOL)


def layout(
    config: object, *, history: bool = False, game: AnyGame | None = None
) -> Mapping[str, slice]:
    """Where each part of an observation lies, in order: ``row[layout(config)["hand"]]``."""
    return of_config(config, game).layout(history).places


def observation_size(config: object, *, history: bool = False, game: AnyGame | None = None) -> int:
    """The length of an observation under a config."""
    return of_config(config, game).layout(history).size


def observation(view: GameView[Any], *, history: bool = False) -> NDArray[np.float32]:
    """The view as a flat array of numbers from -1 to 1, whose parts :func:`layout` names.

    Seats count clockwise from the viewer, or from seat 0 for a spectator. With ``history``, more
    parts follow the usual ones, and hold the current deal's moves in order.
    """
    found = of_view(view)
    return found.layout(True).row(view) if history else found.row(view)


def has_history(config: object, *, game: AnyGame | None = None) -> bool:
    """Whether the game's observations take ``history=True``. Those of our games do."""
    return of_config(config, game).has_history


def encoder(config: object, *, game: AnyGame | None = None) -> Encoder[Any, Any]:
    """The config's encoder, for a loop that wants ids without a look-up and a check for each."""
    return of_config(config, game).encoder
