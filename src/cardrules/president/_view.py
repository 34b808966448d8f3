"""What one seat may know."""

from __future__ import annotations

import functools
from typing import final

import attrs

from cardrules._core.cards import Card, cards_repr
from cardrules._core.errors import IllegalAction
from cardrules._core.refusals import as_seen_by, wrong_type
from cardrules._core.state import Drawn, checked_viewer, unfrozen_twin
from cardrules.president._actions import Action, Move, Play
from cardrules.president._cards import cards_in, mask_of
from cardrules.president._config import Config
from cardrules.president._deal import Deal
from cardrules.president._engine import why_not
from cardrules.president._events import Exchanged, TrickClosed, WentOut
from cardrules.president._masks import pack
from cardrules.president._moves import legal_actions
from cardrules.president._result import Result, Title, titles_in
from cardrules.president._start import Start
from cardrules.president._state import HistoryEntry, Phase, State
from cardrules.president._tables import Node, table_for
from cardrules.president._turns import SEATS_IN
from cardrules.president._validator import check
from cardrules.president.rules._pile import run_after


@final
@attrs.frozen(kw_only=True)
class View(Drawn):
    """All that one seat may know: enough to draw its screen or to choose its move.

    A field with the name of one of :class:`State`'s means the same.
    """

    game = State.game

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
    reversed_for_trick: bool = attrs.field(default=False, repr=False)
    marks: frozenset[str] = attrs.field(default=frozenset(), repr=False)
    start: Start | None = attrs.field(default=None, repr=False)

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
        return self.last_result.titles if self.last_result else titles_in(self.previous_ranking)


_BlankView = unfrozen_twin(View)
_EXCHANGE, _PLAY, _OVER = Phase


def view(state: State, seat: int | None) -> View:
    """All that ``seat`` may know. ``None`` is a spectator."""
    if type(state) is not State:
        raise wrong_type(state, "a president.State")
    match, deal, pile, is_over = state._match, state._deal, state._node.pile, state.is_over
    if type(seat) is not int or not 0 <= seat < len(deal.held):
        seat = checked_viewer(seat, len(deal.held))
    # These repeat some of State's properties, since a bot would pay for the calls at every move.
    to_act, live, closed = state.to_act, state._live, state._closed
    sizes, trick = [], []
    for held in deal.held:
        sizes.append((held & live).bit_count())
    for entry in state._open:
        if type(entry) is Play:
            trick.append(entry)
    moves = legal_actions(state, seat if len(to_act) > 1 else None) if seat in to_act else ()
    last = closed[-1] if closed else None

    seen = _BlankView()
    seen.seat = seat
    seen.config = match.config
    seen.deal_number = match.deal_number
    seen.phase = _OVER if is_over else _EXCHANGE if deal.to_give else _PLAY
    seen.to_act = to_act
    seen.hand = () if seat is None else cards_in(deal.held[seat] & live)
    seen.hand_sizes = tuple(sizes)
    seen.legal_actions = moves
    seen.trick = tuple(trick)
    seen.passed = SEATS_IN[state._holding & ~state._in_trick]
    seen.revolution = pile.reversed
    seen.bound = state._node.bound and not is_over
    seen.opener = last.opener if type(last) is TrickClosed else deal.opener
    seen.to_give = 0 if is_over else deal.to_give
    seen.finished = state._out
    seen.exchanges = _exchanges_seen(deal, seat) if deal.exchanges else ()
    seen.history = closed + state._open
    seen.previous_ranking = deal.ranking
    seen.scores = match.scores
    seen.last_result = match.results.last
    seen.winners = state.winners if is_over else ()
    seen.reversed_for_trick = pile.reversed != pile.revolution
    seen.marks = pile.marks
    seen.start = deal.start
    seen.__class__ = View
    return seen  # type: ignore[no-any-return]


@functools.lru_cache(maxsize=64)
def _exchanges_seen(deal: Deal, seat: int | None) -> tuple[Exchanged, ...]:
    return tuple([exchange.for_seat(seat) for exchange in deal.exchanges])


def unplayed(seen: View) -> int:
    """The cards that nobody has been seen to play."""
    played = sum([each._mask for each in seen.history if type(each) is Play])
    return pack(seen.config.jokers) ^ played ^ (mask_of(seen.start.played) if seen.start else 0)


def node_of(seen: View) -> Node:
    """The view's pile, in the table of the rules' answers. All that decides it is public."""
    table = table_for(seen.config)
    top, run = None, 0
    for play in seen.trick:
        shape = table.shape(play._shape)
        top, run = shape, run_after(top, run, shape)
    revolution = seen.revolution != seen.reversed_for_trick
    return table.node(top, run, seen.revolution, revolution, seen.marks, seen.bound)


def why_illegal(state_or_view: State | View, action: Action) -> IllegalAction | None:
    """What :func:`apply` would raise, or ``None``.

    A view can judge its own seat's actions. Where the answer for another seat's would need that
    seat's cards, it is ``not_your_seat``.
    """
    if not isinstance(state_or_view, View):
        return why_not(state_or_view, action)
    seen, hand = state_or_view, mask_of(state_or_view.hand)
    held = [hand if seat == seen.seat else 0 for seat in range(seen.config.players)]
    return as_seen_by(seen.seat, check(seen, action, node_of(seen), held, hand, seen.to_give))
