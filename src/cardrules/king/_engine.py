"""From one state to the next: the steps of King, in the rule book's order.

Three files take a card from ``apply`` to the next state. ``_rulebook`` says what the rules demand
of a seat, ``_validator`` whether the card meets that, and :meth:`Referee.play` here puts it down.
The data that they share is in ``_round``, which keeps the demands from when a seat gets the turn.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from cardrules._core.cards import DECK
from cardrules._core.dealing import DealLike, Hands, check_hands
from cardrules._core.engine import BaseReferee, Decision, replaced
from cardrules._core.errors import ConfigError
from cardrules._core.match import Match
from cardrules._core.pack import NO_CARDS, CardSet, plus, without
from cardrules._core.refusals import check_instance
from cardrules.king import _events as events
from cardrules.king._actions import (
    Abandon,
    Accept,
    Action,
    Bid,
    Choose,
    Counter,
    Declare,
    Pass,
    Play,
    Refuse,
    Timeout,
)
from cardrules.king._arithmetic import (
    NO_CARD,
    SEATS,
    TRICKS,
    scoring_count,
    suits_in,
    trick_points,
    winning_card,
)
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Terms, has_trumps
from cardrules.king._events import Event, Start
from cardrules.king._moves import move_on_timeout
from cardrules.king._offer import Direction, Sale
from cardrules.king._pack import PACK
from cardrules.king._round import NOTHING, Phase, Round
from cardrules.king._rulebook import rulebook_of
from cardrules.king._scoring import Result, price_so_far, scores_of
from cardrules.king._state import State
from cardrules.king._validator import why_not


def apply(state: State, action: Action) -> State:
    """The state after ``action`` and every step that needs no decision.

    Raises :class:`~cardrules.IllegalAction` if the rules refuse it.
    """
    return _refereed(state, action).state()


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """As :func:`apply`, with all that happened, in order."""
    referee = _refereed(state, action)
    return referee.state(), tuple(referee.events)


def _refereed(state: State, action: Action) -> Referee:
    check_instance(state, State)
    if refusal := why_not(state._round, state._hands, action):
        raise refusal
    referee = Referee(state._match, state._round, state._hands)
    referee.take(action)
    return referee


class Referee(BaseReferee[Config, Result, Round, CardSet, Event]):
    """Works out one legal action, by changing ``round``, its own copy of all that everyone sees.

    A play leaves ``hands`` as they are: the round says which of their cards are gone. ``tell``
    adds an event to those that :func:`step` returns.
    """

    __slots__ = ()

    Scored, Abandoned, MatchEnded = events.Scored, events.Abandoned, events.MatchEnded

    def state(self) -> State:
        return State(self.match, self.round.freeze(), self.hands)

    def take(self, action: Action) -> None:
        if isinstance(action, Play):
            self.play(action)
        elif isinstance(action, Timeout):
            self.tell(events.TimedOut(self.round.to_act[0]))
            self.take(move_on_timeout(self.round, self.hands))
        elif isinstance(action, Abandon):
            self.abandon()
        else:
            self.decide(action)

    # A trick

    def play(self, move: Play) -> None:
        """Put the card down. The next seat follows, or the fourth card ends the trick (K5)."""
        round, card = self.round, PACK.only(move.card)
        round.live = without(round.live, card)
        round.table = plus(round.table, card)
        round.led = round.led or PACK.suits[move.card.suit]
        round.best = winning_card(round.table, round.led, round.rules.trumps)
        round.trick += (move,)
        round.history += (move,)
        self.tell(events.Played(move.seat, move.card))
        if len(round.trick) < SEATS:
            self.await_card((move.seat + 1) % SEATS)
        else:
            self.finish_trick()

    def await_card(self, seat: int) -> None:
        """Give a seat the turn, and look up what the rules demand of its card."""
        round = self.round
        round.seat_to_play = seat
        round.duties = round.rules.duties(round.led, round.best, round.suits_seen)

    def finish_trick(self) -> None:
        """The winner takes what scores and leads, unless nothing is left to play for (K5, K8)."""
        round = self.round
        won = self._trick_won()
        scoring = scoring_count(round.rules.prices, round.table, won.number)
        round.tricks_won = _added(round.tricks_won, won.seat, 1)
        round.taken = _added(round.taken, won.seat, scoring)
        round.points = _added(round.points, won.seat, won.points)
        round.suits_seen |= suits_in(round.table)
        round.trick, round.table, round.led, round.best = (), NO_CARDS, NO_CARDS, NO_CARD
        self.tell(won)
        if round.live & round.rules.needed:
            self.await_card(won.seat)
        else:
            self.score()

    def _trick_won(self) -> events.TrickWon:
        round, lead = self.round, self.round.trick[0]
        cards, best = tuple([play.card for play in round.trick]), DECK[round.best]
        return events.TrickWon(
            seat=round.trick[cards.index(best)].seat,
            number=round.trick_number,
            leader=lead.seat,
            cards=cards,
            card=best,
            trumped=best.suit is not lead.card.suit,
            points=trick_points(round.rules.prices, round.table, round.trick_number),
        )

    def score(self) -> None:
        round, number = self.round, self.match.deal_number
        assert round.contract is not None
        result = Result(
            deal_number=number,
            contract=round.contract,
            first_seat=round.first_seat,
            taken=round.taken,
            declaration=round.auction.declaration,
            sale=round.auction.sale,
            scores=round.points,
            unscored=round.rules.prices.count - sum(round.taken),
            trump=round.rules.trump,
        )
        self.finish_deal(result, is_last=number + 1 == len(round.config.schedule))

    # Before play: the choice of contract, and a festa from the first bid to the declaration

    def ask(self, seat: int, phase: Phase) -> None:
        self.round.pending += (Decision(seat, phase),)

    def decide(self, move: Bid | Pass | Counter | Accept | Refuse | Declare | Choose) -> None:
        """Settle the decision that play was waiting for."""
        self.round.pending = self.round.pending[1:]
        self.round.history += (move,)
        match move:
            case Choose():
                contract = self.settle_contract(move)
                self.tell(events.Chose(move.seat, contract, move.trump))
                self.open_hand()
            case Bid():
                self.bid(move)
            case Pass():
                self.pass_(move)
            case Counter():
                self.counter(move)
            case Accept():
                self.accept(move)
            case Refuse():
                self.tell(events.Refused(move.seat))
                self.ask(self.round.auction.owner, Phase.DECLARE)
            case Declare():
                self.tell(events.Declared(move.seat, move.direction, move.trump, move.lead))
                self.play_as_declared(move)
                self.await_card(move.lead)

    def settle_contract(self, choice: Choose) -> Contract | Terms:
        """The hand takes the entry of that name, with any trumps (K22, K23)."""
        round = self.round
        round.contract = contract = round.contract or round.pool.named(choice.contract)
        round.rules = round.rulebook.for_hand(contract, None, choice.trump)
        return contract

    def bid(self, move: Bid) -> None:
        """The seat takes the high bid, by beating it or by its right to equal it (K11)."""
        auction = self.round.auction
        equalled = auction.high_bid is not None and auction.high_bid.worth == move.worth
        self.round.auction = auction._replace(bids=(*auction.bids, move), high_bid=move)
        self.tell(events.BidMade(move.seat, move.tricks, move.direction, equalled))
        self.ask_next_bidder(move.seat)

    def pass_(self, move: Pass) -> None:
        self.round.auction = self.round.auction._replace(bids=(*self.round.auction.bids, move))
        self.tell(events.Passed(move.seat))
        self.ask_next_bidder(move.seat)

    def ask_next_bidder(self, seat: int) -> None:
        """With nobody left to ask, the owner answers the high bid, or else declares (K10, K12)."""
        auction, high = self.round.auction, self.round.auction.high_bid
        if (bidder := auction.bidder_after(seat)) is not None:
            self.ask(bidder, Phase.AUCTION)
        else:
            self.tell(events.AuctionEnded(auction.owner, high.seat if high else None))
            self.ask(auction.owner, Phase.OFFER if high else Phase.DECLARE)

    def counter(self, move: Counter) -> None:
        auction = self.round.auction
        assert auction.high_bid is not None
        self.round.auction = auction._replace(counter=move)
        self.tell(events.Countered(move.seat, move.tricks, move.direction))
        self.ask(auction.high_bid.seat, Phase.COUNTER)

    def accept(self, move: Accept) -> None:
        """The high bidder buys the festa on the last offer, and declares (K13)."""
        auction = self.round.auction
        assert auction.high_bid is not None
        buyer, agreed = auction.high_bid.seat, auction.counter or auction.high_bid
        sale = Sale(
            owner=auction.owner, buyer=buyer, tricks=agreed.tricks, direction=agreed.direction
        )
        self.round.auction = auction._replace(sale=sale)
        self.give_first_points(sale.direction)
        self.tell(events.Accepted(move.seat, sale))
        self.ask(buyer, Phase.DECLARE)

    def play_as_declared(self, declared: Declare) -> None:
        round = self.round
        round.auction = round.auction._replace(declaration=declared)
        round.rules = round.rulebook.for_hand(Contract.FESTA, declared.direction, declared.trump)
        self.give_first_points(declared.direction)

    def give_first_points(self, direction: Direction) -> None:
        """The direction and any sale give each seat its points before the first trick (K15)."""
        round = self.round
        round.points = scores_of(Contract.FESTA, NOTHING, direction, round.auction.sale)

    # The beginning of a hand

    @classmethod
    def at_deal(
        cls,
        match: Match[Config, Result],
        hands: tuple[CardSet, ...],
        earlier: tuple[Contract | Terms, ...] = (),
        start: Start | None = None,
    ) -> Self:
        """A referee that has begun the match's current hand with these cards."""
        referee = cls(
            match, Round.as_dealt(rulebook_of(match.config), match.standing, earlier, start), hands
        )
        referee.begin_hand()
        return referee

    def deal(self) -> None:
        last = self.round
        earlier = (*last.earlier, self.match.results[-1].contract) if last.config.free_order else ()
        self.round = Round.as_dealt(last.rulebook, self.match.standing, earlier)
        self.hands = tuple(map(PACK.set_of, self.match.hands()))
        self.tell(_dealt(self.round, self.hands))
        self.begin_hand()

    def begin_hand(self) -> None:
        """The first seat is asked for the contract or its trumps, if those are open (K22, K23)."""
        round = self.round
        if round.start:
            self.take_up(round.start)
        elif round.contract is None or has_trumps(round.contract):
            self.ask(round.first_seat, Phase.CHOOSE)
        else:
            self.open_hand()

    def open_hand(self) -> None:
        """The first seat leads, or puts its festa up for auction (K2)."""
        if self.round.contract is Contract.FESTA:
            self.ask_next_bidder(self.round.first_seat)
        else:
            self.await_card(self.round.first_seat)

    def take_up(self, start: Start) -> None:
        """Go on from a position. Whatever was bid on the way, a sale stands as the high bid."""
        round, sale = self.round, start.sale
        if start.choice:
            self.settle_contract(start.choice)
        if sale:
            high_bid = Bid(sale.buyer, sale.tricks, sale.direction)
            round.auction = round.auction._replace(high_bid=high_bid, sale=sale)
        if start.declaration:
            self.play_as_declared(start.declaration)
        prices = round.rules.prices
        price = price_so_far(start.taken, prices, without(PACK.whole, round.live))
        round.taken = start.taken
        round.points = tuple(
            [a + price * n for a, n in zip(round.points, start.taken, strict=True)]
        )
        if prices.counts_tricks:
            round.tricks_won = start.taken
        self.await_card(start.leader)


def _added(counts: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    return replaced(counts, seat, counts[seat] + more) if more else counts


def new_game(
    config: Config = Config(), *, seed: int | None = None, deals: Iterable[DealLike] = ()
) -> State:
    """The first state of a match.

    ``seed`` is from 0 to ``2**256 - 1``. Leave it out for a real game: a small one can be
    guessed. ``deals[i]`` fixes hand ``i`` with 13 cards for each seat, as cards or as text such
    as ``"3c Th As …"``.
    """
    check_instance(config, Config)
    match: Match[Config, Result] = Match.start(
        config, seed, deals, players=SEATS, length=len(config.schedule), check=check_deal
    )
    return Referee.at_deal(match, tuple(map(PACK.set_of, match.hands()))).state()


def check_deal(config: Config, hands: Hands, deal_number: int, name: str) -> None:
    """A fixed deal gives each seat 13 cards (K1)."""
    check_hands(hands, name, SEATS, least=0)
    for seat, hand in enumerate(hands):
        if len(hand) != TRICKS:
            raise ConfigError(
                f"{name} must give each seat {TRICKS} cards, but seat {seat} has {len(hand)}."
            )


def deal_event(state: State) -> events.Dealt:
    """The event that began the current hand. No :func:`step` reports the first hand's."""
    check_instance(state, State)
    return _dealt(state._round, state._hands)


def _dealt(round: Round, hands: tuple[CardSet, ...]) -> events.Dealt:
    number, cards = round.standing.deal_number, tuple(map(PACK.cards_in, hands))
    contract = None if round.config.free_order and not round.start else round.contract
    return events.Dealt(number, contract, round.dealer, round.first_seat, cards, round.start)
