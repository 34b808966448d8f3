"""What the games' states and views have in common.

Each game has a mutable ``Draft`` class, which holds the fields, and a frozen ``State`` subclass,
which adds none. The engine copies a state into a draft, changes the draft and then sets its
``__class__`` to ``State``. That is several times faster than a frozen ``__init__``, and a draft
never leaves the engine. ``Draft()`` is blank: copying field by field beats calling an initialiser.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, Self

import attrs

from cardrules._core.match import C, Match, R, leaders
from cardrules._core.numbers import checked_whole, plain_int
from cardrules._core.printing import PrintedAsRepr
from cardrules._core.refusals import wrong_type

ONLY = tuple((seat,) for seat in range(8))
"""``ONLY[seat]`` is a shared ``(seat,)``, for ``to_act``."""


class Drawn(PrintedAsRepr):
    """A value that a notebook shows as a picture."""

    __slots__ = ()
    _picture: ClassVar[str] = "table"
    """The function of ``cardrules.pictures`` that draws it."""

    def _repr_svg_(self: Any) -> str:
        from cardrules import pictures

        drawn: str = getattr(pictures, self._picture)(self)
        return drawn


@attrs.define(
    init=False, eq=False, repr=False, getstate_setstate=False, on_setattr=attrs.setters.NO_OP
)
class BaseState(Drawn, Generic[C, R]):
    _match: Match[C, R]
    to_act: tuple[int, ...]
    """The seats that may act now, ascending. Empty once the match is over."""
    is_over: bool
    """Whether the match has ended."""

    @property
    def config(self) -> C:
        """The options of this match."""
        return self._match.config

    @property
    def seed(self) -> int:
        """The seed of every deal that was not fixed. Never show it to a player."""
        return self._match.seed

    @property
    def deal_number(self) -> int:
        """The current deal, counted from 0. Once the match is over, its last deal."""
        return self._match.deal_number

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total over the finished deals."""
        return self._match.scores

    @property
    def results(self) -> Sequence[R]:
        """One entry for each finished deal. Those before a position are not known."""
        return self._match.results

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total. Empty until the match is over."""
        return leaders(self._match.scores) if self.is_over else ()

    def _key(self) -> tuple[object, ...]:
        """How the current deal began and what has happened in it. With the match, that is all."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self is other or (self._key() == other._key() and self._match == other._match)

    def __hash__(self) -> int:
        return hash((self._key(), self.deal_number, self.scores))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def checked_viewer(seat: int | None, players: int) -> int | None:
    return None if seat is None else checked_whole("seat", seat, 0, players - 1)


def acting(to_act: tuple[int, ...], seat: int) -> tuple[int, ...]:
    """``(seat,)`` if that seat may act, or else nobody."""
    if type(plain_int(seat)) is not int:
        raise wrong_type(seat, "a seat number or None")
    return ONLY[seat] if seat in to_act else ()


def unfrozen_twin(cls: type) -> Callable[[], Any]:
    """A subclass of a frozen class that starts blank, to build a view as a state is built.

    Set each field of an instance, and then its ``__class__`` to ``cls``.
    """
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"_Blank{cls.__name__}", (cls,), {"__slots__": (), **plain})
