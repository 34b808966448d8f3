"""What storage knows of a game: the parts that it hands over, and which classes are its own."""

import sys
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, Protocol

from cardrules._core.annotations import cached, class_of, classes_in, has_fields
from cardrules._core.protocols import AnyGame, Game, Restorable, part_of


class Storage(Protocol):
    """The part ``storage``, for a game that has ``position`` and whose snapshots are the core's.

    Without it, a record starts at a state only by that state's JSON.
    """

    @property
    def MORE_CODES(self) -> Sequence[StrEnum]:
        """The codes of refusals, besides those in the game's ``Refusal``."""

    @property
    def DETAIL_TYPES(self) -> Mapping[str, Any]:
        """What the details of a refusal hold, by name, besides those that all games share."""

    @property
    def PositionLines(self) -> Callable[[], Any]:
        """An attrs class of the keywords of ``position`` that a header can give, with defaults."""

    def position_lines(self, state: Any, /) -> Any:
        """The ``PositionLines`` that come nearest to setting this state up."""

    def most_deals(self, config: Any, /) -> int | None:
        """How many deals a match can have, or ``None`` if it has no limit."""

    def opening_events(self, first: Any, /) -> Sequence[Any]:
        """What happens in a deal before any seat acts."""

    def unplayed_names(self, first: Any, /) -> Mapping[str, str]:
        """Each name that a title could use for something not played here, with how to ask for it.

        Presets and house rules need not be listed.
        """


class StoredView(Restorable[Any, Any], Protocol):
    """The part ``stored_view``, by which a view is stored as a checked snapshot."""

    @property
    def PROPERTIES(self) -> Mapping[str, Any]:
        """The view's properties that JSON has beside the snapshot's fields, with their types."""


def storage_of(game: AnyGame | None) -> Storage | None:
    part: Storage | None = part_of(game, "storage")
    return part


def stored_view_of(game: AnyGame) -> StoredView | None:
    """The part is that of the view's own game, since one game may borrow the view of another."""
    part: StoredView | None = part_of(getattr(game.View, "game", None), "stored_view")
    return part


def plain_kinds(game: AnyGame) -> tuple[Any, ...]:
    """The classes whose instances do not know their game: config, actions, events and result.

    A game may have a ``ScoreSheet`` too.
    """
    kinds = (game.Config, *classes_in(game.Action), *classes_in(game.Event), *result_kinds(game))
    sheet = getattr(game, "ScoreSheet", None)
    return (*kinds, sheet) if has_fields(sheet) else kinds


def result_kinds(game: AnyGame) -> tuple[Any, ...]:
    """The game's ``Result``, which the protocol does not ask for."""
    result = getattr(game, "Result", None)
    return (result,) if has_fields(result) else ()


def is_ours(cls: Any) -> bool:
    return str(cls.__module__).startswith("cardrules.")


@cached
def home_of(cls: Any) -> AnyGame | None:
    """The game of a class, where that game is the module or a package that defines it."""
    name = cls.__module__
    while name:
        game = sys.modules.get(name)
        if isinstance(game, Game):
            others = (game.State, game.View, getattr(game, "Refusal", None))
            is_code = is_ours(cls) and issubclass(cls, StrEnum)  # Our rules have their own codes.
            if is_code or cls in (*map(class_of, plain_kinds(game)), *others):
                return game
        name = name.rpartition(".")[0]
    return None


def home_name(cls: Any) -> str | None:
    game = home_of(class_of(cls))
    return None if game is None else game.name
