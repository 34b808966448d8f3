"""What a program reads: a state, one seat's view of it, and the questions that both answer."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, cast, final

import attrs

from cardrules._core.cards import Card, cards_repr, hands_repr
from cardrules._core.engine import BaseState, BaseView, Public, acting, checked_viewer
from cardrules._core.errors import IllegalAction
from cardrules._core.pack import NO_CARDS
from cardrules._core.refusals import check_instance
from cardrules.president._actions import Abandon, Action, End, Give, Move, Pass, Play, Timeout
from cardrules.president._config import Config
from cardrules.president._events import (
    CloseReason,
    Discarded,
    Exchanged,
    HandedOn,
    Result,
    Title,
    TrickClosed,
    WentOut,
    titles_in,
)
from cardrules.president._moves import moves_of
from cardrules.president._round import NO_HAND, Hand, HistoryEntry, Phase, Round, Start
from cardrules.president._validator import why_not

if TYPE_CHECKING:
    from cardrules._core.protocols import Game
    from cardrules.president._events import Event


class _Public(Public[Config, Result, Round]):
    __slots__ = ()

    game = cast(
        "Game[Config, State, View, Action, Move, Event]", sys.modules["cardrules.president"]
    )
    """The game that this belongs to: ``cardrules.president``."""

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        return self._round.phase

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(map(self._round.cards_left, range(len(self._round.owned_counts))))

    @property
    def opener(self) -> int:
        """The seat that opened this trick or is to open the next. See P20 for quick mode.

        Where the opening card decides, it is the scum until the exchange is over, so that no card
        is given away.
        """
        return self._round.opener

    @property
    def trick(self) -> tuple[Play, ...]:
        """The plays of the open trick, the top one last."""
        return self._round.trick

    @property
    def top(self) -> Play | None:
        """The play to beat, or ``None`` if no trick is open."""
        return self._round.trick[-1] if self._round.trick else None

    @property
    def passed(self) -> tuple[int, ...]:
        """The seats that have passed and are out of this trick."""
        return self._round.turn.passed

    @property
    def bound(self) -> bool:
        """Whether the seat to act must match the top play's rank or pass (P11)."""
        return self._round.bound and not self._round.is_over

    @property
    def revolution(self) -> bool:
        """Whether the order in force is reversed."""
        return self._round.pile.reversed

    @property
    def reversed_for_trick(self) -> bool:
        """Whether the order will turn back when this trick closes."""
        return self._round.pile.reversed != self._round.pile.revolution

    @property
    def marks(self) -> frozenset[str]:
        """The names that house rules have left on this trick, such as ``suit_lock``."""
        return self._round.pile.marks

    @property
    def finished(self) -> tuple[WentOut, ...]:
        """Who has gone out in this round, in order, and in what place."""
        return self._round.finished

    @property
    def to_give(self) -> int:
        """How many cards the seat to act must give in this move. 0 when it is to play."""
        return self._round.pending[0].count if self._round.pending else 0

    @property
    def owed(self) -> int:
        """How many cards the seat to act must still give in this phase, this move's included."""
        pending = self._round.pending
        return sum([debt.count for debt in pending if debt == pending[0]])

    @property
    def clockwise(self) -> bool:
        """Whether the turn moves to higher seats. Every round starts so (P37)."""
        return self._round.turn.clockwise

    @property
    def previous_ranking(self) -> tuple[int, ...]:
        """The seats from first to last in the round before this one. Empty in round 1."""
        return self._round.ranking

    @property
    def titles(self) -> tuple[Title, ...]:
        """Each seat's title from the last finished round. Empty before that."""
        return self.last_result.titles if self.last_result else titles_in(self.previous_ranking)

    @property
    def start(self) -> Start | None:
        """What had happened before ``history``, in a round that began at a :func:`position`."""
        return self._round.start

    def _transfers(self, hands: Sequence[Hand | None]) -> list[Exchanged | HandedOn]:
        """The round's transfers, with their cards wherever one of ``hands`` took part."""
        moved = [iter(hand.moved if hand else ()) for hand in hands]
        filled = []
        for it in self._round.transfers:
            known = max([next(moved[seat], NO_CARDS) for seat in (it.giver, it.receiver)])
            filled.append(it._with(self._round.pack.cards_in(known)) if known else it)
        return filled

    def _exchanges(self, hands: Sequence[Hand | None]) -> tuple[Exchanged, ...]:
        return tuple([it for it in self._transfers(hands) if isinstance(it, Exchanged)])

    def _history(self, hands: Sequence[Hand | None]) -> tuple[HistoryEntry, ...]:
        """The round's history, with the cards handed on wherever one of ``hands`` took part."""
        round = self._round
        handed_on = iter([it for it in self._transfers(hands) if isinstance(it, HandedOn)])
        return tuple([next(handed_on) if isinstance(it, HandedOn) else it for it in round.history])


@final
@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class State(_Public, BaseState[Config, Result, Round, Hand]):
    """A whole position, with hidden cards. Get one from :func:`new_game` or :func:`position`."""

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, in the deck's order. :func:`by_strength` sorts them for play."""
        round = self._round
        return tuple([round.pack.cards_in(round.held(*each)) for each in enumerate(self._hands)])

    @property
    def exchanges(self) -> tuple[Exchanged, ...]:
        """The cards that have changed hands in this round's exchange."""
        return self._exchanges(self._hands)

    @property
    def history(self) -> tuple[Action, ...]:
        """This round's actions. A timeout that acted for a seat stands as that seat's move.

        In a match with no limit, ``abandon`` does just what ``end`` does, and stands as ``end``.
        """
        chosen = () if self.config.return_weakest else self.exchanges
        actions: list[Action] = [Give(it.giver, it.cards or ()) for it in chosen if not it.forced]
        for entry in self._history(self._hands):
            if isinstance(entry, Play | Pass):
                actions.append(entry)
            elif isinstance(entry, HandedOn):
                actions.append(Give(entry.giver, entry.cards or ()))
            elif isinstance(entry, Discarded):
                actions.append(Give(entry.seat, entry.cards))
            elif isinstance(entry, TrickClosed) and entry.reason is CloseReason.TIMEOUT:
                actions.append(Timeout())
        if self.is_over and not self._round.is_decided:
            actions.append(End() if self.config.rounds is None else Abandon())
        return tuple(actions)

    def __repr__(self) -> str:
        return (
            f"<president.State deal_number={self.deal_number} phase={self.phase} "
            f"to_act={self.to_act} top={self.top!r} revolution={self.revolution} "
            f"scores={self.scores} hands={hands_repr(self.hands)}>"
        )


@final
@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class View(_Public, BaseView[Config, Result, Round, Hand, Move]):
    """All that one seat may know: enough to draw its screen or to choose its move.

    Get one from :func:`view` or :func:`view_from`.
    """

    @property
    def hand(self) -> tuple[Card, ...]:
        """The seat's own cards, in the deck's order. A spectator has none."""
        return self._round.pack.cards_in(self._round.held(self.seat or 0, self._hand))

    @property
    def exchanges(self) -> tuple[Exchanged, ...]:
        """This round's exchanges, with the cards only where the seat gave or received them."""
        return self._exchanges(self._hands_known())

    @property
    def history(self) -> tuple[HistoryEntry, ...]:
        """This round's plays and passes, with each binding, skip and closed trick in its place.

        So are the cards that were discarded or handed on, the latter only for the two seats.
        """
        transfers = self._round.transfers
        if transfers and isinstance(transfers[-1], HandedOn):
            return self._history(self._hands_known())
        return self._round.history

    @property
    def forfeited(self) -> tuple[Card, ...]:
        """The cards that this seat lost when it fell as president (P35). Nobody else sees them."""
        return self._round.pack.cards_in(self._round.forfeited(self.seat or 0, self._hand))

    def __repr__(self) -> str:
        return self._show(
            "seat deal_number phase to_act hand hand_sizes trick passed revolution bound scores",
            hand=cards_repr(self.hand),
        )


def view(state: State, seat: int | None) -> View:
    """All that ``seat`` may know. ``None`` is a spectator."""
    check_instance(state, State)
    seat = checked_viewer(seat, len(state._hands))
    return view_of(state._round, seat, NO_HAND if seat is None else state._hands[seat])


def view_of(round: Round, seat: int | None, hand: Hand) -> View:
    return View(seat, () if seat is None else moves_of(round, seat, hand), round, hand)


def legal_actions(
    state: State, seat: int | None = None, *, distinct: bool = False
) -> tuple[Move, ...]:
    """The moves that :func:`apply` accepts from ``seat``, or from any seat.

    They come by seat. A seat's sets come by rank in the normal order and then by count. Any plays
    with jokers and any sequences follow, then any other jumps, and the pass is last. A seat that
    is not in ``to_act`` may have a jump. ``distinct`` keeps only the first of the moves that have
    one :func:`action_key` under the match's config.
    """
    check_instance(state, State)
    moves: tuple[Move, ...] = ()
    round = state._round
    for mover in acting(round.turn.holding if round.pile.config.jump_in else round.to_act, seat):
        moves += moves_of(round, mover, state._hands[mover], distinct)
    return moves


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
    """The length of the clock in this state, or ``None`` for no clock (P21, P22)."""
    check_instance(state, State)
    if state.is_over:
        return None
    return state.config.quick_seconds if state._round.turn.quick else state.config.turn_seconds


def restarts_clock(before: State, action: Action, after: State) -> bool:
    """Every action does, except a pass that leaves a quick trick open."""
    return not (before._round.turn.quick and isinstance(action, Pass) and after.trick)


def transposition_key(state: State, *, distinct: bool = False) -> Hashable:
    """Equal for states whose rounds have the same future, however they were reached.

    Until the round ends, two states with one key accept the same actions and have one key again
    after each. They end it with the same scores. The key holds every seat's cards, so never send
    it to a player. It holds neither the seed nor the later deals.

    With ``distinct``, states also share a key if they differ only in suits that do not matter.
    Their moves then differ in those suits, so store a move by its :func:`action_key`.
    """
    check_instance(state, State)
    round, sheet = state._round, (state.config, state.deal_number, state.scores)
    if round.is_over:
        return sheet
    held = tuple([round.held(*each) for each in enumerate(state._hands)])
    if (
        round.phase is Phase.EXCHANGE
    ):  # Suits may matter here, as the opening card may be given away.
        return sheet, held, round.pending, round.ranking
    alike = distinct and not round.rulebook.repertoire.suits_matter
    hands = tuple(map(round.pack.counts_by_rank, held)) if alike else held
    leader = round.trick[-1].seat if round.trick else round.opener
    president = round.ranking[:1] if state.config.president_falls else ()
    trick = round.turn, leader, round.pile, round.bound, round.pending, round.deferred
    return sheet, hands, frozenset(round.finished), president, trick
