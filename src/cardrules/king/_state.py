"""What a program reads: a state, one seat's view of it, and the questions that both answer."""

from __future__ import annotations

import sys
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, cast, final

import attrs

from cardrules._core.cards import Card, Suit, cards_repr, hands_repr
from cardrules._core.engine import BaseState, BaseView, Public, acting, checked_viewer
from cardrules._core.errors import IllegalAction
from cardrules._core.pack import NO_CARDS, CardSet
from cardrules._core.refusals import check_instance
from cardrules.king._actions import Action, Bid, Counter, Declare, Move, Pass, Play
from cardrules.king._arithmetic import SEATS
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Terms
from cardrules.king._events import Start
from cardrules.king._moves import moves_of
from cardrules.king._offer import Sale
from cardrules.king._pack import PACK
from cardrules.king._round import Phase, Round
from cardrules.king._scoring import Result
from cardrules.king._validator import why_not

if TYPE_CHECKING:
    from cardrules._core.protocols import Game
    from cardrules.king._events import Event


class _Public(Public[Config, Result, Round]):
    __slots__ = ()

    game = cast("Game[Config, State, View, Action, Move, Event]", sys.modules["cardrules.king"])
    """The game that this belongs to: ``cardrules.king``."""

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        return self._round.phase

    @property
    def contract(self) -> Contract | Terms | None:
        """What this hand is played for: the schedule's own entry, whose ``str`` is its name.

        In a free order it is ``None`` until it is chosen.
        """
        return self._round.contract

    @property
    def remaining(self) -> tuple[Contract | Terms, ...]:
        """The entries of the schedule whose hands have not begun or been chosen, in its order."""
        return self._round.remaining

    @property
    def previous_contracts(self) -> tuple[Contract | Terms, ...]:
        """In a free order, what was chosen for each hand before this one. Otherwise it is empty."""
        return self._round.earlier

    @property
    def terms(self) -> Terms | None:
        """This hand's prices and duties. ``None`` in a festa, and until there is a contract."""
        return self._round.rules.terms

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        return self._round.dealer

    @property
    def first_seat(self) -> int:
        """The seat that leads a negative hand, or owns a festa."""
        return self._round.first_seat

    @property
    def owner(self) -> int | None:
        """The owner of this festa. ``None`` in a negative hand."""
        return self.first_seat if self.contract is Contract.FESTA else None

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(map(self._round.cards_left, range(SEATS)))

    @property
    def bids(self) -> tuple[Bid | Pass, ...]:
        """The auction so far, passes included."""
        return self._round.auction.bids

    @property
    def high_bid(self) -> Bid | None:
        """The bid that leads the auction, or won it."""
        return self._round.auction.high_bid

    @property
    def counter(self) -> Counter | None:
        """The owner's counter, if it made one."""
        return self._round.auction.counter

    @property
    def sale(self) -> Sale | None:
        """The accepted offer, if any."""
        return self._round.auction.sale

    @property
    def declaration(self) -> Declare | None:
        """How this festa is played, once that is declared."""
        return self._round.auction.declaration

    @property
    def trump(self) -> Suit | None:
        """The trump suit. Only a festa played up has one, and terms with ``trumps``."""
        return self._round.rules.trump

    @property
    def trick(self) -> tuple[Play, ...]:
        """The plays of the open trick, from the lead."""
        return self._round.trick

    @property
    def last_trick(self) -> tuple[Play, ...]:
        """The plays of the last finished trick of this hand."""
        before: Any = self.history[: len(self.history) - len(self.trick)]
        return before[-SEATS:] if before and isinstance(before[-1], Play) else ()

    @property
    def history(self) -> tuple[Move, ...]:
        """This hand's moves, the auction included. A timeout stands as the move that it made."""
        return self._round.history

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """Each seat's tricks in this hand, less any before a position that ``taken`` left out."""
        return self._round.tricks_won

    @property
    def taken(self) -> tuple[int, ...]:
        """How many each seat has taken of the cards and tricks that score."""
        return self._round.taken

    @property
    def points(self) -> tuple[int, ...]:
        """What each seat would score if the hand ended now, with any sale's price."""
        return self._round.points

    @property
    def start(self) -> Start | None:
        """What had happened before ``history``, in a hand that began at a :func:`position`."""
        return self._round.start


@final
@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class State(_Public, BaseState[Config, Result, Round, CardSet]):
    """A whole position, with hidden cards. Get one from :func:`new_game` or :func:`position`."""

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, by suit and then by rank."""
        return tuple([PACK.cards_in(dealt & self._round.live) for dealt in self._hands])

    def __repr__(self) -> str:
        return (
            f"<king.State deal_number={self.deal_number} contract={self.contract} "
            f"phase={self.phase} to_act={self.to_act} trick={self.trick} "
            f"scores={self.scores} hands={hands_repr(self.hands)}>"
        )


@final
@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class View(_Public, BaseView[Config, Result, Round, CardSet, Move]):
    """All that one seat may know: enough to draw its screen or to choose its move.

    Get one from :func:`view` or :func:`view_from`.
    """

    @property
    def hand(self) -> tuple[Card, ...]:
        """The seat's own cards, by suit and then by rank. A spectator has none."""
        return PACK.cards_in(self._hand & self._round.live)

    def __repr__(self) -> str:
        return self._show(
            "seat deal_number contract phase to_act hand high_bid declaration trick taken scores",
            hand=cards_repr(self.hand),
        )


def view(state: State, seat: int | None) -> View:
    """All that ``seat`` may know. ``None`` is a spectator."""
    check_instance(state, State)
    seat = checked_viewer(seat, SEATS)
    return view_of(state._round, seat, NO_CARDS if seat is None else state._hands[seat])


def view_of(round: Round, seat: int | None, dealt: CardSet) -> View:
    moves = moves_of(round, seat, dealt) if seat is not None and seat in round.to_act else ()
    return View(seat, moves, round, dealt)


def legal_actions(
    state: State, seat: int | None = None, *, distinct: bool = False
) -> tuple[Move, ...]:
    """The moves that :func:`apply` accepts from ``seat``, or from any seat.

    Cards come in the deck's order. Offers come up and then down, after the pass or after accept
    and refuse. Contracts come in the schedule's order. ``distinct`` changes nothing, since every
    suit matters.
    """
    check_instance(state, State)
    movers = acting(state._round.to_act, seat)
    return moves_of(state._round, movers[0], state._hands[movers[0]]) if movers else ()


def why_illegal(state_or_view: State | View, action: Action) -> IllegalAction | None:
    """What :func:`apply` would raise, or ``None``.

    A view can judge its own seat's actions. Where the answer for another seat's would need that
    seat's cards, it is ``not_your_seat``.
    """
    if isinstance(state_or_view, View):
        return why_not(state_or_view._round, state_or_view._hands_known(), action)
    check_instance(state_or_view, State)
    return why_not(state_or_view._round, state_or_view._hands, action)


def seconds_allowed(state: State) -> float | None:
    """The length of the clock in this state, or ``None`` for no clock (K16)."""
    check_instance(state, State)
    return None if state.is_over else state.config.turn_seconds


def restarts_clock(before: State, action: Action, after: State) -> bool:
    """Every action does."""
    return True


def transposition_key(state: State) -> Hashable:
    """Equal for states whose hands have the same future, however they were reached.

    Until the hand ends, two states with one key accept the same actions and have one key again
    after each. They end it with the same scores. The key holds every seat's cards, so never send
    it to a player. It holds neither the seed nor the later deals.
    """
    check_instance(state, State)
    round, sheet = state._round, (state.config, state.deal_number, state.scores)
    if round.is_over:
        return sheet
    hands, auction = tuple([dealt & round.live for dealt in state._hands]), round.auction
    now = (sheet, round.earlier, round.contract, hands, round.phase, round.to_act, round.points)
    if round.phase is Phase.DECLARE:
        return now, auction.sale and auction.sale.direction
    if round.pending:
        return now, auction.passed, auction.high_bid, auction.counter
    way = (auction.declaration and auction.declaration.direction, round.rules.trump)
    winner = next((play.seat for play in round.trick if play.card._index == round.best), None)
    at_stake = round.table & round.rules.prices.cards
    return now, way, round.suits_seen, round.led, round.best, winner, at_stake
