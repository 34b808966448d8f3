"""What the two games' encodings share: the checks, and laying parts end to end."""

import functools
from collections.abc import Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from cardrules import king, president
from cardrules._core.errors import ConfigError, FormatError, shown
from cardrules._core.numbers import checked_whole
from cardrules._core.refusals import wrong_type
from cardrules.encoding import _king, _president

Config: TypeAlias = president.Config | king.Config
View: TypeAlias = president.View | king.View

_BY_CONFIG = {president.Config: _president, king.Config: _king}
_BY_VIEW = {president.View: _president, king.View: _king}


def _of_config(config: Config) -> Any:
    if type(config) not in _BY_CONFIG:
        raise wrong_type(config, "a president.Config or a king.Config")
    return _BY_CONFIG[type(config)]


def _of_view(view: View) -> Any:
    if type(view) not in _BY_VIEW:
        raise wrong_type(view, "a president.View or a king.View")
    return _BY_VIEW[type(view)]


def action_count(config: Config) -> int:
    """How many ids the config's game has. No option changes that number."""
    count: int = _of_config(config).ACTIONS
    return count


def action_id(action: president.Move | king.Move) -> int:
    """The id of a seat's action. In President, moves that differ only in suits share one.

    An action that no position allows, such as a play of mixed ranks, has no id and raises
    :class:`~cardrules.FormatError`.
    """
    if isinstance(action, president.Move):
        number = _president.action_id(action)
    elif isinstance(action, king.Move):
        number = _king.action_id(action)
    else:
        raise wrong_type(action, "a seat's action in President or King")
    if number is None:
        raise FormatError(f"{shown(str(action))} has no id, since no position allows it.")
    return number


@overload
def action_from_id(view: president.View, id: int) -> president.Move: ...
@overload
def action_from_id(view: king.View, id: int) -> king.Move: ...
def action_from_id(view: View, id: int) -> Any:
    """The action that an id stands for, by the view's seat. President's use the lowest suits held.

    An id outside the mask gives an action too, which ``apply`` then refuses with the reason.
    """
    game = _of_view(view)
    if view.seat is None:
        raise ConfigError("A spectator has no actions. Pass the view of a seat.")
    return game.action_from_id(view, view.seat, checked_whole("id", id, 0, game.ACTIONS - 1))


def legal_mask(view: View) -> NDArray[np.bool_]:
    """For each id, whether the view's seat may take that action. All false while it may not act."""
    game = _of_view(view)
    mask = np.zeros(game.ACTIONS, np.bool_)
    mask[[game.action_id(move) for move in view.legal_actions]] = True
    return mask


def layout(config: Config) -> Mapping[str, slice]:
    """Where each part of an observation lies, in order: ``row[layout(config)["hand"]]``."""
    return _layout(_of_config(config), config.players if type(config) is president.Config else 4)


@functools.cache
def _layout(game: Any, players: int) -> Mapping[str, slice]:
    sizes = game.sizes(players)
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return MappingProxyType({name: slice(end - size, end) for (name, size), end in ends})


def observation_size(config: Config) -> int:
    """The length of an observation. Of the options, only President's ``players`` changes it."""
    return int(max(part.stop for part in layout(config).values()))


def observation(view: View) -> NDArray[np.float32]:
    """The view as a flat array of numbers from -1 to 1, whose parts :func:`layout` names.

    Seats count clockwise from the viewer, or from seat 0 for a spectator.
    """
    game = _of_view(view)
    row = np.zeros(observation_size(view.config), np.float32)
    game.observe(view, {name: row[where] for name, where in layout(view.config).items()})
    return row
