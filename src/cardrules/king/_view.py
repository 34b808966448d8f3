"""What one seat may know."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, final

import attrs

from cardrules._core.cards import Card, Suit, cards_repr
from cardrules._core.errors import IllegalAction
from cardrules._core.match import Match
from cardrules._core.refusals import as_seen_by, wrong_type
from cardrules._core.state import Drawn, checked_viewer
from cardrules.king import _rules as rules
from cardrules.king._actions import Action, Bid, Counter, Declare, Move, Pass, Play
from cardrules.king._cards import cards_in, mask_of, suit_mask
from cardrules.king._config import CONTRACT_CODES, Config, Contract
from cardrules.king._events import Event
from cardrules.king._moves import legal_actions
from cardrules.king._offer import Sale
from cardrules.king._refusals import check
from cardrules.king._scoring import Result, scores_of
from cardrules.king._state import Deal, Phase, State

if TYPE_CHECKING:
    from cardrules._core.protocols import Game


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
    contract: Contract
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

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self.phase is Phase.OVER

    @property
    def owner(self) -> int | None:
        """The owner of this festa. ``None`` in a negative hand."""
        return self.first_seat if self.contract is Contract.FESTA else None

    @property
    def trump(self) -> Suit | None:
        """The trump suit. Only a festa played up has one."""
        return self.declaration.trump if self.declaration else None


def view(state: State, seat: int | None) -> View:
    """All that ``seat`` may know. ``None`` is a spectator."""
    if type(state) is not State:
        raise wrong_type(state, "a king.State")
    seat = checked_viewer(seat, rules.SEATS)
    deal, taken = state._deal, state.taken
    hands = [dealt & state._live for dealt in deal.dealt]
    settled = deal.declaration or deal.sale
    return View(
        seat=seat,
        config=state.config,
        deal_number=state.deal_number,
        contract=deal.contract,
        dealer=state.dealer,
        first_seat=deal.first_seat,
        phase=state.phase,
        to_act=state.to_act,
        hand=() if seat is None else cards_in(hands[seat]),
        hand_sizes=tuple(map(int.bit_count, hands)),
        legal_actions=() if seat is None else legal_actions(state, seat),
        bids=state.bids if deal.code == rules.FESTA else (),
        high_bid=deal.high_bid,
        counter=deal.counter,
        sale=deal.sale,
        declaration=deal.declaration,
        trick=state.trick,
        last_trick=state.last_trick,
        tricks_won=state.tricks_won,
        taken=taken,
        points=scores_of(deal.contract, taken, settled.direction if settled else None, deal.sale),
        history=state.history,
        scores=state.scores,
        last_result=state._match.last_result,
        winners=state.winners,
    )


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
    deal = Deal(
        seen.contract,
        CONTRACT_CODES[seen.contract],
        seen.first_seat,
        dealt=tuple(mask_of(seen.hand) * (seat == seen.seat) for seat in range(rules.SEATS)),
        passed=sum(1 << bid.seat for bid in seen.bids if type(bid) is Pass),
        high_bid=seen.high_bid,
        sale=seen.sale,
    )
    return State(
        match=Match.unknown(seen.config, seen.deal_number, seen.scores),
        trail=None,
        to_act=seen.to_act,
        is_over=seen.is_over,
        deal=deal,
        phase=seen.phase,
        live=rules.ALL_CARDS,
        table=mask_of(play.card for play in seen.trick),
        led=suit_mask(seen.trick[0].card.suit if seen.trick else None),
        playable=mask_of(move.card for move in seen.legal_actions if type(move) is Play),
        tricks=0,
        taken=0,
    )
