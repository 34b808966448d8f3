"""A position in President. ``cardrules._core.state`` explains drafts."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeAlias, cast, final

import attrs

from cardrules._core.cards import Card, hands_repr
from cardrules._core.state import BaseState
from cardrules.president._actions import Abandon, Action, End, Give, Pass, Play, Timeout
from cardrules.president._cards import cards_in
from cardrules.president._config import Config
from cardrules.president._deal import Deal
from cardrules.president._events import (
    Bound,
    CloseReason,
    Exchanged,
    PassedOver,
    Skipped,
    TrickClosed,
    WentOut,
)
from cardrules.president._result import Result, Title, titles_in
from cardrules.president._seats import round_is_over
from cardrules.president._start import Start
from cardrules.president._tables import Node
from cardrules.president._turns import SEATS_IN

if TYPE_CHECKING:
    from cardrules._core.protocols import Game
    from cardrules.president._actions import Move
    from cardrules.president._events import Event
    from cardrules.president._view import View

HistoryEntry: TypeAlias = Play | Pass | Bound | Skipped | PassedOver | TrickClosed
"""One step of a round, as everyone at the table saw it."""


class Phase(StrEnum):
    """What a match is waiting for."""

    EXCHANGE = "exchange"
    PLAY = "play"
    OVER = "over"


@attrs.define(
    init=False, eq=False, repr=False, getstate_setstate=False, on_setattr=attrs.setters.NO_OP
)
class Draft(BaseState[Config, Result]):  # type: ignore[override]  # It has more fields.
    """Only ``_match`` and ``_deal`` hold anything hidden."""

    _deal: Deal
    _node: Node
    """The pile, in the table of the rules' answers."""
    top: Play | None
    """The play to beat, or ``None`` if no trick is open."""
    _closed: tuple[HistoryEntry, ...]
    """The history up to the last ``TrickClosed``, which the states of one trick share."""
    _open: tuple[HistoryEntry, ...]
    """The history since."""
    _live: int
    """The cards that have not been played."""
    _holding: int
    """The seats that hold cards."""
    _in_trick: int
    """Those of them that have not passed."""
    _out: tuple[WentOut, ...]


def draft_of(state: Draft) -> Draft:
    draft = Draft()
    draft._match = state._match
    draft.to_act = state.to_act
    draft.is_over = state.is_over
    draft._deal = state._deal
    draft._node = state._node
    draft.top = state.top
    draft._closed = state._closed
    draft._open = state._open
    draft._live = state._live
    draft._holding = state._holding
    draft._in_trick = state._in_trick
    draft._out = state._out
    return draft


def frozen(draft: Draft) -> State:
    draft.__class__ = State
    return draft  # type: ignore[return-value]


def actions_in(history: Iterable[HistoryEntry]) -> list[Action]:
    """The actions behind a view's history."""
    actions: list[Action] = []
    for entry in history:
        if isinstance(entry, Play | Pass):
            actions.append(entry)
        elif type(entry) is TrickClosed and entry.reason is CloseReason.TIMEOUT:
            actions.append(Timeout())
    return actions


@final
@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class State(Draft):  # type: ignore[override]  # It has more fields.
    """A whole position, with hidden cards. Get one from :func:`new_game` or :func:`position`."""

    game = cast(
        "Game[Config, State, View, Action, Move, Event]", sys.modules["cardrules.president"]
    )
    """The game that this belongs to: ``cardrules.president``."""

    if TYPE_CHECKING:  # Pyright takes a field as frozen only if a frozen class declares it.
        to_act: tuple[int, ...]
        is_over: bool
        top: Play | None

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        if self.is_over:
            return Phase.OVER
        return Phase.EXCHANGE if self._deal.to_give else Phase.PLAY

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, in the deck's order. :func:`by_strength` sorts them for play."""
        return tuple([cards_in(held & self._live) for held in self._deal.held])

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        live = self._live
        return tuple([(held & live).bit_count() for held in self._deal.held])

    @property
    def opener(self) -> int:
        """The seat that opened this trick or is to open the next. See P20 for quick mode."""
        last = self._closed[-1] if self._closed else None
        return last.opener if type(last) is TrickClosed else self._deal.opener

    @property
    def trick(self) -> tuple[Play, ...]:
        """The plays of the open trick, the top one last."""
        return tuple([entry for entry in self._open if type(entry) is Play])

    @property
    def passed(self) -> tuple[int, ...]:
        """The seats that have passed and are out of this trick."""
        return SEATS_IN[self._holding & ~self._in_trick]

    @property
    def bound(self) -> bool:
        """Whether the seat to act must match the top play's rank or pass (P11)."""
        return self._node.bound and not self.is_over

    @property
    def revolution(self) -> bool:
        """Whether the order in force is reversed."""
        return self._node.pile.reversed

    @property
    def reversed_for_trick(self) -> bool:
        """Whether the order will turn back when this trick closes."""
        return self._node.pile.reversed != self._node.pile.revolution

    @property
    def marks(self) -> frozenset[str]:
        """The names that house rules have left on this trick, such as ``suit_lock``."""
        return self._node.pile.marks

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
        return 0 if self.is_over else self._deal.to_give

    @property
    def titles(self) -> tuple[Title, ...]:
        """Each seat's title from the last finished round. Empty before that."""
        last = self._match.last_result
        return last.titles if last else titles_in(self._deal.ranking)

    @property
    def start(self) -> Start | None:
        """What had happened before ``history``, in a round that began at a :func:`position`."""
        return self._deal.start

    @property
    def history(self) -> tuple[Action, ...]:
        """This round's actions. A timeout that acted for a seat stands as that seat's move.

        In a match with no limit, ``abandon`` does just what ``end`` does, and stands as ``end``.
        """
        chosen = () if self.config.return_weakest else self.exchanges
        gifts = [Give(each.giver, each.cards or ()) for each in chosen if not each.forced]
        ending: Action = End() if self.config.rounds is None else Abandon()
        ended = [ending] if self.is_over and not round_is_over(self._holding) else []
        return (*gifts, *actions_in(self._closed + self._open), *ended)

    def _key(self) -> tuple[object, ...]:
        deal = self._deal
        began = deal.dealt, deal.ranking, deal.exchanges, deal.start
        return *began, self.is_over, self._closed, self._open

    def __reduce__(self) -> tuple[Any, ...]:
        game: Any = self.game
        return game.restore, (game.snapshot(self),)

    def __repr__(self) -> str:
        return (
            f"<president.State deal_number={self.deal_number} phase={self.phase} "
            f"to_act={self.to_act} top={self.top!r} revolution={self.revolution} "
            f"scores={self.scores} hands={hands_repr(self.hands)}>"
        )
