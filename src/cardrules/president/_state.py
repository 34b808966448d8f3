"""A position in President. ``cardrules._core.state`` explains drafts."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, final

import attrs

from cardrules._core.cards import Card, hands_repr
from cardrules._core.state import BaseState, Trail, unwind
from cardrules.president._actions import Action, End, Give, Pass, Play, Timeout
from cardrules.president._cards import cards_in
from cardrules.president._config import Config
from cardrules.president._events import CloseReason, Exchanged, TrickClosed, WentOut
from cardrules.president._result import Result, Title
from cardrules.president._tables import SEATS_IN, Pile, Tables

if TYPE_CHECKING:
    from cardrules._core.protocols import Game
    from cardrules.president._actions import Move
    from cardrules.president._events import Event
    from cardrules.president._view import View


class Phase(StrEnum):
    """What a match is waiting for."""

    EXCHANGE = "exchange"
    PLAY = "play"
    OVER = "over"


@attrs.frozen
class Deal:
    """What stays the same from the end of the exchange to the end of the round."""

    quick: bool
    tables: Tables
    dealt: tuple[int, ...]
    held: tuple[int, ...]
    """Each seat's cards after the exchange so far, with those that it has since played."""
    ranking: tuple[int, ...]
    """The places of the round before. Empty in round 1."""
    exchanges: tuple[Exchanged, ...]
    owed: tuple[Exchanged, ...]
    """The forced exchanges that have yet to be answered, in turn."""


@attrs.define(
    init=False, eq=False, repr=False, getstate_setstate=False, on_setattr=attrs.setters.NO_OP
)
class Draft(BaseState[Config, Result]):  # type: ignore[override]  # It has more fields.
    """The trail holds the moves, and each ``Bound``, ``Skipped`` and ``TrickClosed``."""

    _trail: Trail
    _deal: Deal
    phase: Phase
    """What the match is waiting for."""
    top: Play | None
    """The play to beat, or ``None`` if no trick is open."""
    bound: bool
    """Whether the seat to act must match the top play's rank or pass (P11)."""
    opener: int
    """The seat that opened this trick or is to open the next. See P20 for quick mode."""
    _pile: Pile
    _live: int
    """The cards that have not been played."""
    _holding: int
    _passed: int
    _out: tuple[WentOut, ...]


def actions_in(entries: Iterable[object]) -> tuple[Action, ...]:
    """The actions behind a trail's entries, or a view's history."""
    actions: list[Action] = []
    for entry in entries:
        if isinstance(entry, Play | Pass | Give | End):
            actions.append(entry)
        elif type(entry) is TrickClosed and entry.reason is CloseReason.TIMEOUT:
            actions.append(Timeout())
    return tuple(actions)


def draft_of(state: State) -> Draft:
    draft = Draft()
    draft._match = state._match
    draft._trail = state._trail
    draft.to_act = state.to_act
    draft.is_over = state.is_over
    draft._deal = state._deal
    draft.phase = state.phase
    draft.top = state.top
    draft.bound = state.bound
    draft.opener = state.opener
    draft._pile = state._pile
    draft._live = state._live
    draft._holding = state._holding
    draft._passed = state._passed
    draft._out = state._out
    return draft


@final
@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class State(Draft):
    """A whole position, hidden cards included. Get one from :func:`new_game`."""

    game: ClassVar[Game[Config, State, View, Action, Move, Event]] = sys.modules[
        "cardrules.president"
    ]

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, in the deck's order. :func:`by_strength` sorts them for play."""
        return tuple([cards_in(held & self._live) for held in self._deal.held])

    @property
    def revolution(self) -> bool:
        """Whether the order is reversed."""
        return self._pile.revolution

    @property
    def _run(self) -> int:
        return self._pile.run

    @property
    def trick(self) -> tuple[Play, ...]:
        """The plays of the open trick, the top one last."""
        plays = []
        trail = self._trail
        while trail is not None and type(trail[1]) is not TrickClosed:
            trail, entry = trail
            if type(entry) is Play:
                plays.append(entry)
        return tuple(plays[::-1])

    @property
    def passed(self) -> tuple[int, ...]:
        """The seats that have passed and are out of this trick."""
        return SEATS_IN[self._passed]

    @property
    def finished(self) -> tuple[WentOut, ...]:
        """Who has gone out in this round, in order, and in what place."""
        return self._out

    @property
    def exchanges(self) -> tuple[Exchanged, ...]:
        """The cards that have changed hands in this round."""
        return self._deal.exchanges

    @property
    def to_give(self) -> int:
        """How many cards the seat to act must give. 0 outside the exchange."""
        return self._deal.owed[0].count if self.phase is Phase.EXCHANGE else 0

    @property
    def titles(self) -> tuple[Title, ...]:
        """Each seat's title from the last finished round. Empty before that."""
        last = self._match.last_result
        return last.titles if last else ()

    @property
    def history(self) -> tuple[Action, ...]:
        """This round's actions. A timeout that acted for a seat stands as that seat's move."""
        return actions_in(unwind(self._trail))

    def _key(self) -> tuple[object, ...]:
        return self._deal.dealt, self._deal.ranking, self.is_over, *unwind(self._trail)

    def __reduce__(self) -> tuple[Any, ...]:
        game: Any = self.game
        return game.restore, (game.snapshot(self),)

    def __repr__(self) -> str:
        return (
            f"<president.State deal_number={self.deal_number} phase={self.phase} "
            f"to_act={self.to_act} top={self.top!r} revolution={self.revolution} "
            f"scores={self.scores} hands={hands_repr(self.hands)}>"
        )
