"""What one seat may know."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, TypeAlias, final

import attrs

from cardrules._core.cards import Card, cards_repr
from cardrules._core.errors import IllegalAction
from cardrules._core.match import Match
from cardrules._core.refusals import as_seen_by, wrong_type
from cardrules._core.state import Drawn, checked_viewer, unwind
from cardrules.president import _rules as rules
from cardrules.president._actions import Action, End, Give, Move, Pass, Play
from cardrules.president._cards import cards_in, mask_of
from cardrules.president._config import Config, Mode
from cardrules.president._events import Bound, Event, Exchanged, Skipped, TrickClosed, WentOut
from cardrules.president._moves import legal_actions
from cardrules.president._refusals import check
from cardrules.president._result import Result, Title
from cardrules.president._state import Deal, Phase, State
from cardrules.president._tables import tables_for

if TYPE_CHECKING:
    from cardrules._core.protocols import Game

HistoryEntry: TypeAlias = Play | Pass | Bound | Skipped | TrickClosed
"""One step of a round, as everyone at the table saw it."""


@final
@attrs.frozen(kw_only=True)
class View(Drawn):
    """All that one seat may know: enough to draw its screen or to choose its move.

    A field with the name of one of :class:`State`'s means the same.
    """

    game: ClassVar[Game[Config, State, View, Action, Move, Event]] = State.game

    seat: int | None
    """Whose view this is. ``None`` is a spectator's."""
    config: Config = attrs.field(repr=False)
    deal_number: int
    phase: Phase
    to_act: tuple[int, ...]
    hand: tuple[Card, ...] = attrs.field(repr=cards_repr)
    """The seat's own cards, in the deck's order. A spectator has none."""
    hand_sizes: tuple[int, ...]
    legal_actions: tuple[Move, ...] = attrs.field(repr=False)
    """The seat's legal moves. Empty while it may not act."""
    trick: tuple[Play, ...]
    passed: tuple[int, ...]
    revolution: bool
    bound: bool
    opener: int = attrs.field(repr=False)
    to_give: int = attrs.field(repr=False)
    finished: tuple[WentOut, ...] = attrs.field(repr=False)
    exchanges: tuple[Exchanged, ...] = attrs.field(repr=False)
    """This round's exchanges, with the cards only where the seat gave or received them."""
    history: tuple[HistoryEntry, ...] = attrs.field(repr=False)
    """This round's plays and passes, with each binding, skip and closed trick in its place."""
    previous_ranking: tuple[int, ...] = attrs.field(repr=False)
    """The seats from first to last in the round before this one. Empty in round 1."""
    scores: tuple[int, ...]
    last_result: Result | None = attrs.field(repr=False)
    """The last finished round."""
    winners: tuple[int, ...] = attrs.field(repr=False)

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self.phase is Phase.OVER

    @property
    def top(self) -> Play | None:
        """The play to beat, or ``None`` if no trick is open."""
        return self.trick[-1] if self.trick else None

    @property
    def titles(self) -> tuple[Title, ...]:
        """Each seat's title from the last finished round. Empty before that."""
        return self.last_result.titles if self.last_result else ()


def view(state: State, seat: int | None) -> View:
    """All that ``seat`` may know. ``None`` is a spectator."""
    if type(state) is not State:
        raise wrong_type(state, "a president.State")
    seat = checked_viewer(seat, state.config.players)
    hands = [held & state._live for held in state._deal.held]
    return View(
        seat=seat,
        config=state.config,
        deal_number=state.deal_number,
        phase=state.phase,
        to_act=state.to_act,
        hand=() if seat is None else cards_in(hands[seat]),
        hand_sizes=tuple(map(int.bit_count, hands)),
        legal_actions=() if seat is None else legal_actions(state, seat),
        trick=state.trick,
        passed=state.passed,
        revolution=state.revolution,
        bound=state.bound,
        opener=state.opener,
        to_give=state.to_give,
        finished=state.finished,
        exchanges=tuple([exchange.for_seat(seat) for exchange in state.exchanges]),
        history=tuple([each for each in unwind(state._trail) if type(each) not in (Give, End)]),
        previous_ranking=state._deal.ranking,
        scores=state.scores,
        last_result=state._match.last_result,
        winners=state.winners,
    )


def run_of(seen: View) -> int:
    """P12: how many cards of one rank lie on top of the trick."""
    run, covered = 0, rules.NOBODY
    for play in seen.trick:
        run, covered = rules.run_after(run, covered, play._rank, play._count), play._rank
    return run


def why_illegal(state_or_view: State | View, action: Action) -> IllegalAction | None:
    """What :func:`apply` would raise, or ``None``.

    A view can judge its own seat's actions. Where the answer for another seat's would need that
    seat's cards, it is ``not_your_seat``.
    """
    if type(state_or_view) is View:
        return as_seen_by(state_or_view.seat, check(_stand_in(state_or_view), action))
    return check(state_or_view, action)


def _stand_in(seen: View) -> State:
    """As much of a state as the validator reads, with nothing in the other hands."""
    held = tuple(mask_of(seen.hand) * (seat == seen.seat) for seat in range(seen.config.players))
    forced = tuple(exchange for exchange in seen.exchanges if exchange.forced)
    owed = forced[len(seen.exchanges) - len(forced) :]
    quick, tables = seen.config.mode is Mode.QUICK, tables_for(seen.config)
    pile = tables.empty_piles[seen.revolution]
    if seen.top is not None:
        pile = pile.covered(seen.top._rank, 1)  # Its rank alone: the order is already in force.
    return State(
        match=Match.unknown(seen.config, seen.deal_number, seen.scores),
        trail=None,
        to_act=seen.to_act,
        is_over=seen.is_over,
        deal=Deal(quick, tables, held, held, seen.previous_ranking, seen.exchanges, owed),
        phase=seen.phase,
        top=seen.top,
        bound=seen.bound,
        opener=seen.opener,
        pile=pile,
        live=rules.ALL_CARDS,
        holding=sum(1 << seat for seat, size in enumerate(seen.hand_sizes) if size),
        passed=sum(1 << seat for seat in seen.passed),
        out=seen.finished,
    )
