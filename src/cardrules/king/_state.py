"""A position in King. ``cardrules._core.state`` explains drafts."""

from __future__ import annotations

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast, final

import attrs

from cardrules._core.cards import Card, Suit, hands_repr
from cardrules._core.state import BaseState
from cardrules.king import _rules as rules
from cardrules.king._actions import Bid, Counter, Declare, Move, Pass, Play
from cardrules.king._cards import cards_in
from cardrules.king._config import Config
from cardrules.king._contracts import Contract
from cardrules.king._offer import Sale
from cardrules.king._scoring import Result
from cardrules.king._start import Start
from cardrules.king._tables import Rulebook, Table, Turn
from cardrules.king._terms import Terms

if TYPE_CHECKING:
    from cardrules._core.protocols import Game
    from cardrules.king._actions import Action
    from cardrules.king._events import Event
    from cardrules.king._view import View


class Phase(StrEnum):
    """What a match is waiting for."""

    AUCTION = "auction"
    OFFER = "offer"
    """The owner answers the high bid."""
    COUNTER = "counter"
    """The high bidder answers the owner's counter."""
    DECLARE = "declare"
    PLAY = "play"
    OVER = "over"


class Auction(NamedTuple):
    """How a festa has been bargained for so far. Empty in any other hand."""

    bids: tuple[Bid | Pass, ...] = ()
    passed: int = 0
    high_bid: Bid | None = None
    counter: Counter | None = None
    sale: Sale | None = None
    declaration: Declare | None = None

    def least_worth(self, owner: int, seat: int) -> int:
        high = self.high_bid.worth if self.high_bid else 0
        return rules.least_worth(owner, self.passed, seat, high)


@attrs.frozen(eq=False)
class Deal:
    """What stays the same from the first card to the last."""

    contract: Contract | Terms
    dealer: int
    first_seat: int
    dealt: tuple[int, ...]
    auction: Auction
    table: Table
    rulebook: Rulebook
    """The match keeps its own tables, however many other configs are in use."""
    start: Start | None = None
    """Set where the hand is played from a position."""

    def after(self, auction: Auction, table: Table) -> Deal:
        contract, dealer, first = self.contract, self.dealer, self.first_seat
        return Deal(contract, dealer, first, self.dealt, auction, table, self.rulebook, self.start)

    def with_hands(self, dealt: tuple[int, ...]) -> Deal:
        contract, dealer, first = self.contract, self.dealer, self.first_seat
        return Deal(
            contract, dealer, first, dealt, self.auction, self.table, self.rulebook, self.start
        )


Counts: TypeAlias = tuple[int, ...]
Tally: TypeAlias = tuple[int, int, Counts, Counts, Counts]
"""As the open trick began: the live cards, the cards of the suits that have not fallen, and each
seat's tricks, ``taken`` and points. A class would take several times as long to build."""


@attrs.define(
    init=False, eq=False, repr=False, getstate_setstate=False, on_setattr=attrs.setters.NO_OP
)
class Draft(BaseState[Config, Result]):  # type: ignore[override]  # It has more fields.
    _deal: Deal
    phase: Phase
    """What the match is waiting for."""
    trick: tuple[Play, ...]
    """The plays of the open trick, from the lead."""
    _closed: tuple[Move, ...]
    """The history before the open trick, which the states of one trick share."""
    _live: int
    """The cards that have not been played."""
    _playable: int
    """The cards that the seat to act may play. 0 outside play."""
    _turn: Turn | None
    """``None`` outside play."""
    _best: Play | None
    """The play that is winning the open trick."""
    _tally: Tally


def draft_of(state: State) -> Draft:
    draft = Draft()
    draft._match = state._match
    draft.to_act = state.to_act
    draft.is_over = state.is_over
    draft._deal = state._deal
    draft.phase = state.phase
    draft.trick = state.trick
    draft._closed = state._closed
    draft._live = state._live
    draft._playable = state._playable
    draft._turn = state._turn
    draft._best = state._best
    draft._tally = state._tally
    return draft


@final
@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class State(Draft):
    """A whole position, with hidden cards. Get one from :func:`new_game` or :func:`position`."""

    game = cast("Game[Config, State, View, Action, Move, Event]", sys.modules["cardrules.king"])
    """The game that this belongs to: ``cardrules.king``."""

    if TYPE_CHECKING:  # Pyright takes a field as frozen only if a frozen class declares it.
        to_act: tuple[int, ...]
        is_over: bool
        phase: Phase
        trick: tuple[Play, ...]

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, by suit and then by rank."""
        return tuple([cards_in(dealt & self._live) for dealt in self._deal.dealt])

    @property
    def contract(self) -> Contract | Terms:
        """What this hand is played for: the schedule's own entry, whose ``str`` is its name."""
        return self._deal.contract

    @property
    def terms(self) -> Terms | None:
        """This hand's prices and duties. ``None`` in a festa."""
        return self._deal.table.terms

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        return self._deal.dealer

    @property
    def first_seat(self) -> int:
        """The seat that leads a negative hand, or owns a festa."""
        return self._deal.first_seat

    @property
    def owner(self) -> int | None:
        """The owner of this festa. ``None`` in a negative hand."""
        return self.first_seat if self.contract is Contract.FESTA else None

    @property
    def bids(self) -> tuple[Bid | Pass, ...]:
        """The auction so far, passes included."""
        return self._deal.auction.bids

    @property
    def high_bid(self) -> Bid | None:
        """The bid that leads the auction, or won it."""
        return self._deal.auction.high_bid

    @property
    def counter(self) -> Counter | None:
        """The owner's counter, if it made one."""
        return self._deal.auction.counter

    @property
    def sale(self) -> Sale | None:
        """The accepted offer, if any."""
        return self._deal.auction.sale

    @property
    def declaration(self) -> Declare | None:
        """How this festa is played, once that is declared."""
        return self._deal.auction.declaration

    @property
    def trump(self) -> Suit | None:
        """The trump suit. Only a festa played up has one."""
        return self.declaration.trump if self.declaration else None

    @property
    def history(self) -> tuple[Move, ...]:
        """This hand's moves, the auction included. A timeout stands as the move that it made."""
        return self._closed + self.trick

    @property
    def last_trick(self) -> tuple[Play, ...]:
        """The plays of the last finished trick of this hand."""
        closed: Any = self._closed
        return closed[-rules.SEATS :] if closed and type(closed[-1]) is Play else ()

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """Each seat's tricks in this hand, less any before a position that ``taken`` left out."""
        return self._tally[2]

    @property
    def taken(self) -> tuple[int, ...]:
        """How many each seat has taken of the cards and tricks that score."""
        return self._tally[3]

    @property
    def start(self) -> Start | None:
        """What had happened before ``history``, in a hand that began at a :func:`position`."""
        return self._deal.start

    def _key(self) -> tuple[object, ...]:
        return self._deal.dealt, self._deal.start, self.history, self.is_over

    def __reduce__(self) -> tuple[Any, ...]:
        game: Any = self.game
        return game.restore, (game.snapshot(self),)

    def __repr__(self) -> str:
        return (
            f"<king.State deal_number={self.deal_number} contract={self.contract} "
            f"phase={self.phase} to_act={self.to_act} trick={self.trick} "
            f"scores={self.scores} hands={hands_repr(self.hands)}>"
        )
