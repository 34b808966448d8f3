"""The look-up of what JSON knows of each of our games. It knows nothing of a user's."""

from typing import Any

from cardrules._core.protocols import AnyGame
from cardrules._games import is_ours
from cardrules._json import _king, _president
from cardrules._json.bounds import check_bounds

_PARTS = {"president": _president, "king": _king}


def check_possible(value: Any, game: AnyGame | None) -> None:
    """Raise ``Misfit`` for a snapshot, view, event or result of ours that no match could give."""
    if game is not None and is_ours(type(value)) and (part := _PARTS.get(game.name)):
        check_bounds(value, part.bounds(value))


def detail_types(game: AnyGame | None) -> dict[str, Any]:
    """The types of a refusal's details that are the game's own, by name."""
    part = _PARTS.get(game.name) if game else None
    return dict(part.DETAILS) if part else {}
