"""A position in King. ``cardrules._core.state`` explains drafts."""

from __future__ import annotations

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, final

import attrs

from cardrules._core.cards import Card, Suit, hands_repr
from cardrules._core.state import BaseState, Trail, unwind
from cardrules.king import _rules as rules
from cardrules.king._actions import Bid, Counter, Declare, Move, Pass, Play
from cardrules.king._cards import cards_in
from cardrules.king._config import Config, Contract
from cardrules.king._offer import Sale
from cardrules.king._scoring import Result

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


@attrs.frozen
class Deal:
    """What stays the same from the first card to the last."""

    contract: Contract
    code: int
    """The contract, as ``_rules`` knows it."""
    first_seat: int
    dealt: tuple[int, ...]
    holders: bytes = b""
    """The seat that was dealt each card."""
    passed: int = 0
    high_bid: Bid | None = None
    counter: Counter | None = None
    sale: Sale | None = None
    declaration: Declare | None = None
    trumps: int = 0

    def least_worth(self, seat: int) -> int:
        high = self.high_bid.worth if self.high_bid else 0
        return rules.least_worth(self.first_seat, self.passed, seat, high)


@attrs.define(
    init=False, eq=False, repr=False, getstate_setstate=False, on_setattr=attrs.setters.NO_OP
)
class Draft(BaseState[Config, Result]):  # type: ignore[override]  # It has more fields.
    """The trail holds the moves."""

    _trail: Trail
    _deal: Deal
    phase: Phase
    """What the match is waiting for."""
    _live: int
    """The cards that have not been played."""
    _table: int
    """The cards of the open trick."""
    _led: int
    _playable: int
    """The cards that the seat to act may play. 0 outside play."""
    _tricks: int
    """Each seat's tricks, as a tally."""
    _taken: int
    """What each seat has taken of what the contract counts, as a tally."""


TALLY_BITS = 4
"""A tally packs a count for each seat into one int."""


def counts_in(tally: int) -> tuple[int, ...]:
    return tuple([(tally >> (TALLY_BITS * seat)) % (1 << TALLY_BITS) for seat in range(4)])


def last_plays(trail: Trail, count: int) -> tuple[Play, ...]:
    plays: tuple[Play, ...] = ()
    while trail is not None and len(plays) < count:
        trail, play = trail
        plays = (play, *plays)
    return plays


def draft_of(state: State) -> Draft:
    draft = Draft()
    draft._match = state._match
    draft._trail = state._trail
    draft.to_act = state.to_act
    draft.is_over = state.is_over
    draft._deal = state._deal
    draft.phase = state.phase
    draft._live = state._live
    draft._table = state._table
    draft._led = state._led
    draft._playable = state._playable
    draft._tricks = state._tricks
    draft._taken = state._taken
    return draft


@final
@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class State(Draft):
    """A whole position, hidden cards included. Get one from :func:`new_game`."""

    game: ClassVar[Game[Config, State, View, Action, Move, Event]] = sys.modules["cardrules.king"]

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, by suit and then by rank."""
        return tuple([cards_in(dealt & self._live) for dealt in self._deal.dealt])

    @property
    def contract(self) -> Contract:
        """What this hand is played for."""
        return self._deal.contract

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        return rules.dealer_of(self.config.first_dealer, self.deal_number)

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
        return tuple([move for move in self.history if type(move) in (Bid, Pass)])  # type: ignore[misc]

    @property
    def high_bid(self) -> Bid | None:
        """The bid that leads the auction, or won it."""
        return self._deal.high_bid

    @property
    def counter(self) -> Counter | None:
        """The owner's counter, if it made one."""
        return self._deal.counter

    @property
    def sale(self) -> Sale | None:
        """The accepted offer, if any."""
        return self._deal.sale

    @property
    def declaration(self) -> Declare | None:
        """How this festa is played, once that is declared."""
        return self._deal.declaration

    @property
    def trump(self) -> Suit | None:
        """The trump suit. Only a festa played up has one."""
        return self.declaration.trump if self.declaration else None

    @property
    def trick(self) -> tuple[Play, ...]:
        """The plays of the open trick, from the lead."""
        return last_plays(self._trail, self._table.bit_count())

    @property
    def last_trick(self) -> tuple[Play, ...]:
        """The plays of the last finished trick of this hand."""
        if not self._tricks:
            return ()
        return last_plays(self._trail, rules.SEATS + self._table.bit_count())[: rules.SEATS]

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """Each seat's tricks in this hand."""
        return counts_in(self._tricks)

    @property
    def taken(self) -> tuple[int, ...]:
        """How many each seat has taken of what the contract counts: tricks, hearts, queens…"""
        return counts_in(self._taken)

    @property
    def history(self) -> tuple[Move, ...]:
        """This hand's moves, the auction included. A timeout stands as the move that it made."""
        return tuple(unwind(self._trail))

    def _key(self) -> tuple[object, ...]:
        return self._deal.dealt, self.history

    def __reduce__(self) -> tuple[Any, ...]:
        game: Any = self.game
        return game.restore, (game.snapshot(self),)

    def __repr__(self) -> str:
        return (
            f"<king.State deal_number={self.deal_number} contract={self.contract} "
            f"phase={self.phase} to_act={self.to_act} trick={self.trick} "
            f"scores={self.scores} hands={hands_repr(self.hands)}>"
        )
