"""The shape that both engines have.

A state is three things: the match, the *round*, which is all that everyone at the table sees of
the current deal, and each seat's private *hand*. A view shares the state's round and has one hand
only, so it has no other cards to leak.

A play changes no hand. The round records which cards are played, and a seat holds those of its own
that are not. In the engines a "round" is one deal of either game, though King's rules say "hand".

An action is taken in four steps. The game's validator accepts it. A *referee* works it out, by
plain changes to a copy of the round. The copy is frozen into the next state, and the events that
the referee told are handed over.
"""

from __future__ import annotations

import operator
from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeVar

import attrs

from cardrules._core import events
from cardrules._core.match import C, Match, R, Standing, leaders
from cardrules._core.options import checked_whole, plain_int
from cardrules._core.printing import Drawn
from cardrules._core.refusals import wrong_type

PhaseT = TypeVar("PhaseT")
DecisionT = TypeVar("DecisionT")
RoundT = TypeVar("RoundT", bound="BaseRound[Any, Any, Any]")
HandT = TypeVar("HandT")
EventT = TypeVar("EventT")
MoveT = TypeVar("MoveT")


@attrs.frozen
class Decision(Generic[PhaseT]):
    """Something that one seat must settle before play goes on."""

    seat: int
    phase: PhaseT


@attrs.define(eq=False)
class BaseRound(Generic[C, R, DecisionT]):
    """All that everyone sees of a deal. Only a referee's own copy can be changed."""

    standing: Standing[C, R]
    pending: tuple[DecisionT, ...]
    """The decisions that play is waiting for, the next one first."""
    is_over: bool

    _Mutable: ClassVar[Any]
    _Frozen: ClassVar[Any]
    _fields: ClassVar[Any]

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        """Give each game's round a twin class that refuses changes, for :meth:`freeze`.

        Its fields are then declared once, and freezing needs no second copy of them.
        """
        refusing = {"__slots__": (), "__setattr__": _refuse, "__delattr__": _refuse}
        cls._Mutable, cls._Frozen = cls, type(cls.__name__, (cls,), refusing)
        cls._fields = operator.attrgetter(*attrs.fields_dict(cls))

    def copy(self) -> Self:
        """A copy that can be changed. The fields' values never change, and so are shared."""
        copied: Self = self._Mutable(*self._fields(self))
        return copied

    def freeze(self) -> Self:
        """This very round, which from now on refuses any change."""
        self.__class__ = self._Frozen
        return self

    @property
    def to_act(self) -> tuple[int, ...]:
        raise NotImplementedError

    def key(self) -> Hashable:
        """How the deal began and what has happened in it, from which all else follows."""
        raise NotImplementedError


def _refuse(*_: object) -> NoReturn:
    raise attrs.exceptions.FrozenInstanceError


class BaseReferee(Generic[C, R, RoundT, HandT, EventT]):
    """Works out one legal action. A game's subclass has the steps of its rules."""

    __slots__ = ("events", "hands", "match", "round")

    Scored: ClassVar[Any] = events.Scored
    Abandoned: ClassVar[Any] = events.Abandoned
    MatchEnded: ClassVar[Any] = events.MatchEnded

    def __init__(self, match: Match[C, R], round: RoundT, hands: tuple[HandT, ...]) -> None:
        self.match = match
        self.round = round.copy()
        self.hands = hands
        self.events: list[EventT] = []

    def tell(self, event: EventT) -> None:
        self.events.append(event)

    def deal(self) -> None:
        """Begin the match's next deal, with a new round and new hands."""
        raise NotImplementedError

    def finish_deal(self, result: R, *, is_last: bool) -> None:
        """Add the result to the totals, and then deal again or end the match."""
        self.match = self.match.scored(result, is_last=is_last)
        self.round.standing = self.match.standing
        self.tell(self.Scored(result, self.match.scores))
        if is_last:
            self.end_match()
        else:
            self.deal()

    def abandon(self) -> None:
        self.tell(self.Abandoned())
        self.end_match()

    def end_match(self) -> None:
        self.round.is_over = True
        self.round.pending = ()
        self.tell(self.MatchEnded(self.match.scores, leaders(self.match.scores)))


class Public(Drawn, Generic[C, R, RoundT]):
    """What a state and its views show alike, since they read it from the same round."""

    __slots__ = ()
    _round: RoundT

    @property
    def config(self) -> C:
        """The options of this match."""
        config: C = self._round.standing.config
        return config

    @property
    def deal_number(self) -> int:
        """The current deal, counted from 0. Once the match is over, its last deal."""
        return self._round.standing.deal_number

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total over the finished deals."""
        return self._round.standing.scores

    @property
    def last_result(self) -> R | None:
        """The last finished deal, if it is known."""
        return self._round.standing.last_result

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act now, ascending. Empty once the match is over."""
        return self._round.to_act

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self._round.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total. Empty until the match is over."""
        return leaders(self.scores) if self.is_over else ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class BaseState(Public[C, R, RoundT], Generic[C, R, RoundT, HandT]):
    _match: Match[C, R]
    _round: RoundT
    _hands: tuple[HandT, ...]

    @property
    def seed(self) -> int:
        """The seed of every deal that was not fixed. Never show it to a player."""
        return self._match.seed

    @property
    def results(self) -> Sequence[R]:
        """One entry for each finished deal. Those before a position are not known."""
        return self._match.results

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self is other or (self._key() == other._key() and self._match == other._match)

    def __hash__(self) -> int:
        return hash((self._key(), self.deal_number, self.scores))

    def _key(self) -> Hashable:
        return self._hands, self._round.key()

    def __reduce__(self: Any) -> tuple[Any, ...]:
        return self.game.restore, (self.game.snapshot(self),)


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class BaseView(Public[C, R, RoundT], Generic[C, R, RoundT, HandT, MoveT]):
    seat: int | None
    """Whose view this is. ``None`` is a spectator's."""
    legal_actions: tuple[MoveT, ...]
    """The seat's legal moves. Empty while it may make none."""
    _round: RoundT
    _hand: HandT

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self is other or self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> Hashable:
        return self.seat, self._hand, self._round.standing, self._round.key()

    def __reduce__(self: Any) -> tuple[Any, ...]:
        stored = self.game.parts.stored_view
        return stored.restore, (stored.snapshot(self),)

    def _show(self, fields: str, **texts: str) -> str:
        """A ``repr`` with the fields named. Those in ``texts`` are shown as given there."""
        shown = (
            f"{name}={texts.get(name) or repr(getattr(self, name))}" for name in fields.split()
        )
        return f"View({', '.join(shown)})"

    def _hands_known(self) -> list[HandT | None]:
        """Each seat's hand, as a validator takes them: ``None`` for all but the viewer's."""
        return [self._hand if seat == self.seat else None for seat in range(len(self.scores))]


def checked_viewer(seat: int | None, players: int) -> int | None:
    if seat is None or (type(seat) is int and 0 <= seat < players):
        return seat
    return checked_whole("seat", seat, 0, players - 1)


def acting(to_act: tuple[int, ...], seat: int | None) -> tuple[int, ...]:
    """Those of ``to_act`` whose moves are asked for: that seat, or all of them for ``None``."""
    if seat is None:
        return to_act
    if type(number := plain_int(seat)) is not int:
        raise wrong_type(seat, "a seat number or None")
    return (number,) if number in to_act else ()


def replaced(values: tuple[HandT, ...], seat: int, value: HandT) -> tuple[HandT, ...]:
    """One value for each seat, with another for that seat."""
    changed = [*values]
    changed[seat] = value
    return tuple(changed)
