"""What one seat may know."""

from __future__ import annotations

from typing import final

import attrs

from cardrules._core.cards import DECK, Card, Suit, cards_repr
from cardrules._core.errors import IllegalAction
from cardrules._core.refusals import TABLE_SENTENCES, TableRefusal, refusal, wrong_type
from cardrules._core.state import Drawn, checked_viewer, unfrozen_twin
from cardrules.king import _rules as rules
from cardrules.king._actions import Action, Bid, Counter, Declare, Move, Pass, Play
from cardrules.king._cards import cards_in, mask_of
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, terms_of
from cardrules.king._moves import legal_actions
from cardrules.king._offer import Sale
from cardrules.king._refusals import check, check_card, check_state
from cardrules.king._scoring import Result
from cardrules.king._start import Start
from cardrules.king._state import Auction, Phase, State
from cardrules.king._tables import Table, rulebook_of
from cardrules.king._terms import Terms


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
    contract: Contract | Terms
    dealer: int = attrs.field(repr=False)
    first_seat: int = attrs.field(repr=False)
    phase: Phase
    to_act: tuple[int, ...]
    hand: tuple[Card, ...] = attrs.field(repr=cards_repr)
    """The seat's own cards, by suit and then by rank. A spectator has none."""
    hand_sizes: tuple[int, ...] = attrs.field(repr=False)
    legal_actions: tuple[Move, ...] = attrs.field(repr=False)
    """The seat's legal moves. Empty while it may not act."""
    bids: tuple[Bid | Pass, ...] = attrs.field(repr=False)
    high_bid: Bid | None
    counter: Counter | None = attrs.field(repr=False)
    sale: Sale | None = attrs.field(repr=False)
    declaration: Declare | None
    trick: tuple[Play, ...]
    last_trick: tuple[Play, ...] = attrs.field(repr=False)
    tricks_won: tuple[int, ...] = attrs.field(repr=False)
    taken: tuple[int, ...]
    points: tuple[int, ...] = attrs.field(repr=False)
    """What each seat would score if the hand ended now, with any sale's price."""
    history: tuple[Move, ...] = attrs.field(repr=False)
    scores: tuple[int, ...]
    last_result: Result | None = attrs.field(repr=False)
    """The last finished hand."""
    winners: tuple[int, ...] = attrs.field(repr=False)
    start: Start | None = attrs.field(default=None, repr=False)

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self.phase is Phase.OVER

    @property
    def terms(self) -> Terms | None:
        """This hand's prices and duties. ``None`` in a festa."""
        return terms_of(self.contract)

    @property
    def owner(self) -> int | None:
        """The owner of this festa. ``None`` in a negative hand."""
        return self.first_seat if self.contract is Contract.FESTA else None

    @property
    def trump(self) -> Suit | None:
        """The trump suit. Only a festa played up has one."""
        return self.declaration.trump if self.declaration else None


_BlankView = unfrozen_twin(View)
_HAND_SIZES = tuple(
    tuple(
        tuple((live + (seat - leader) % rules.SEATS) // rules.SEATS for seat in range(rules.SEATS))
        for leader in range(rules.SEATS)
    )
    for live in range(len(DECK) + 1)
)
"""By the number of live cards, and then by the seat that leads the open trick."""


def view(state: State, seat: int | None) -> View:
    """All that ``seat`` may know. ``None`` is a spectator."""
    if type(state) is not State:
        raise wrong_type(state, "a king.State")
    if type(seat) is not int or not 0 <= seat < rules.SEATS:
        seat = checked_viewer(seat, rules.SEATS)
    match, deal, live, trick = state._match, state._deal, state._live, state.trick
    seen = _BlankView()
    seen.seat = seat
    seen.config = match.config
    seen.deal_number = match.deal_number
    seen.scores = match.scores
    seen.last_result = match.results.last
    seen.winners = state.winners if state.is_over else ()
    seen.contract = deal.contract
    seen.dealer = deal.dealer
    seen.first_seat = deal.first_seat
    seen.phase = state.phase
    seen.to_act = state.to_act
    seen.hand = () if seat is None else cards_in(deal.dealt[seat] & live)
    seen.hand_sizes = _HAND_SIZES[live.bit_count()][trick[0].seat if trick else 0]
    seen.legal_actions = legal_actions(state) if seat in state.to_act else ()
    seen.bids, _, seen.high_bid, seen.counter, seen.sale, seen.declaration = deal.auction
    seen.trick = trick
    seen.last_trick = state.last_trick
    _, _, seen.tricks_won, seen.taken, seen.points = state._tally
    seen.history = state._closed + trick
    seen.start = deal.start
    seen.__class__ = View
    return seen  # type: ignore[no-any-return]


def why_illegal(state_or_view: State | View, action: Action) -> IllegalAction | None:
    """What :func:`apply` would raise, or ``None``.

    A view can judge its own seat's actions. Where the answer for another seat's would need that
    seat's cards, it is ``not_your_seat``.
    """
    if type(state_or_view) is not View:
        return check_state(state_or_view, action)
    seen = state_or_view
    passed = sum(1 << bid.seat for bid in seen.bids if type(bid) is Pass)
    auction = Auction(seen.bids, passed, seen.high_bid, seen.counter, seen.sale, seen.declaration)
    if (refused := check(seen, auction, action)) or type(action) is not Play:
        return refused
    if action.seat != seen.seat:
        return refusal(TABLE_SENTENCES, TableRefusal.NOT_YOUR_SEAT, seat=action.seat)
    finished = seen.history[: len(seen.history) - len(seen.trick)]
    live = first_live(seen) & ~sum([move._mask for move in finished if type(move) is Play])
    return check_card(action, mask_of(seen.hand), table_of(seen).turn(live, seen.trick))


def first_live(seen: View) -> int:
    """The cards that were in the hands as the view's history began."""
    return rules.ALL_CARDS ^ mask_of(seen.start.played) if seen.start else rules.ALL_CARDS


def table_of(seen: View) -> Table:
    direction = seen.declaration.direction if seen.declaration else None
    return rulebook_of(seen.config).table(seen.contract, direction, seen.trump)
