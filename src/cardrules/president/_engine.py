"""From one state to the next: the steps of President, in the rule book's order.

Three files take a play from ``apply`` to the next state. ``_validator`` says whether it is legal,
``_rulebook`` says what the rules make of it, and :meth:`Referee.play` here carries that out.
The data that they share is in ``_round``, and ``_turn`` says which seat is next.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Self

from cardrules._core.dealing import DealLike, Hands, check_hands
from cardrules._core.engine import BaseReferee, replaced
from cardrules._core.ledger import Pick
from cardrules._core.match import Match
from cardrules._core.pack import CardSet, holds, plus, size, strongest, weakest
from cardrules._core.refusals import check_instance
from cardrules.president import _events as events
from cardrules.president._actions import Abandon, Action, End, Give, Pass, Play, Timeout
from cardrules.president._config import (
    Config,
    Opener,
    exchange_sizes,
    pack_of,
    points_by_place,
    reaches_target,
)
from cardrules.president._events import CloseReason, Event, Result, title_of, titles_in
from cardrules.president._moves import move_on_timeout
from cardrules.president._round import Aftermath, Debt, Hand, Phase, Round, Start
from cardrules.president._rulebook import Rulebook, rulebook_of
from cardrules.president._state import State
from cardrules.president._turn import Seats
from cardrules.president._validator import why_not
from cardrules.president.rules import Pile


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


class Referee(BaseReferee[Config, Result, Round, Hand, Event]):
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
        elif isinstance(action, Pass):
            self.pass_(action)
        elif isinstance(action, Give):
            self.give(self.round.pack.set_of(action.cards))
        elif isinstance(action, Timeout):
            self.time_out()
        elif isinstance(action, End):
            self.end_match()
        elif isinstance(action, Abandon):
            self.abandon()

    def time_out(self) -> None:
        """Make the weakest move for the seat, or close a quick trick (P21, P22)."""
        move = move_on_timeout(self.round, self.hands)
        self.tell(events.TimedOut(move.seat if move else None))
        if move:
            self.take(move)
        else:
            self.close_trick(CloseReason.TIMEOUT)

    # A trick

    def play(self, move: Play) -> None:
        """Put the cards down, and do what the rules say of them (P30)."""
        round = self.round
        read = round.rulebook.repertoire.read(move)
        assert read.shape is not None  # The cards make a set or a sequence.
        ruling = round.rulebook.ruling(round.pile, read.shape, round.bound)
        self.mark_played(move.seat, read.cards)
        self.cover(move, ruling.covered)
        for effect, rule in ruling.at_once:
            effect._happen(self, rule)
        round.deferred = ruling.deferred
        self.carry_on(move.seat, fouled=ruling.fouls)

    def carry_on(self, seat: int, *, fouled: bool = False) -> None:
        """Go on from a play, or from a card that it moved. The turn waits while more are owed."""
        round = self.round
        if not round.cards_left(seat):
            self.go_out(seat, fouled=fouled)
            self.topple_president()
            if round.is_decided:
                return self.score()
        if round.pending:
            return None
        self.move_turn_on(seat)
        for effect, rule in round.deferred:
            effect._happen(self, rule)
        round.deferred = ()
        if not round.turn.to_act:
            self.close_trick(CloseReason.UNBEATEN)

    def cover(self, move: Play, pile: Pile) -> None:
        """Lay a play on top. Unless a pass is final, that brings everyone back in (P7)."""
        round = self.round
        round.pile, round.bound = pile, False
        round.trick += (move,)
        round.history += (move,)
        if not pile.config.pass_is_final:
            round.turn = round.turn.with_passes_forgotten()
        self.tell(events.Played(move.seat, move.cards, move.stand_ins))

    def pass_(self, move: Pass) -> None:
        """The seat leaves the trick, which closes if nobody is left to answer (P7, P8)."""
        round = self.round
        round.bound = False
        round.history += (move,)
        round.turn = round.turn.after_pass(move.seat, round.trick[-1].seat)
        self.tell(events.Passed(move.seat))
        if not round.turn.to_act:
            self.close_trick(CloseReason.UNBEATEN)

    def move_turn_on(self, seat: int) -> None:
        """To the next seat in the trick after ``seat``, or to nobody if none is left (P8)."""
        self.round.turn = self.round.turn.moved_on(seat, self.round.trick[-1].seat)

    def close_trick(self, reason: CloseReason, rule: str | None = None) -> None:
        """Clear the pile, and let the seat that made the top play open (P9)."""
        round = self.round
        winner = round.trick[-1].seat
        round.trick, round.bound = (), False
        round.pile = round.rulebook.empty_pile(round.pile.revolution)
        self.await_opening(round.turn.opener_after(winner))
        self.note(events.TrickClosed(winner, reason, round.opener, rule))

    def await_opening(self, opener: int) -> None:
        self.round.opener = opener
        self.round.turn = self.round.turn.opened_by(opener)

    def note(self, event: Aftermath | events.Discarded) -> None:
        """Tell an event that also stays in the round's history."""
        self.round.history += (event,)
        self.tell(event)

    # The end of a round

    def go_out(self, seat: int, *, fouled: bool) -> None:
        """The seat takes the best place that is free or, after a foul, the worst (P14, P15)."""
        round, players = self.round, self.round.config.players
        free = set(range(players)).difference([out.place for out in round.finished])
        place = max(free) if fouled else min(free)
        went_out = events.WentOut(
            seat, place, title_of(players, place), fouled, round.cards_left(seat)
        )
        round.finished += (went_out,)
        round.turn = round.turn.without(seat)
        self.tell(went_out)

    def topple_president(self) -> None:
        """Once another seat has taken first place, the president is out, as if by a foul (P35)."""
        round = self.round
        if round.president_is_toppled and not round.is_decided:
            self.go_out(round.ranking[0], fouled=True)

    def score(self) -> None:
        """The seat that is left with cards takes the last free place, and places score (P16)."""
        round, config = self.round, self.round.config
        seat_at = {out.place: out.seat for out in round.finished}
        ranking = tuple([seat_at.get(n, round.turn.holding[0]) for n in range(config.players)])
        penalised = tuple([out.seat for out in round.finished if out.penalised])
        result = result_of(config, self.match.deal_number, ranking, penalised)
        totals = map(operator.add, self.match.scores, result.scores)
        is_last = result.deal_number + 1 == config.rounds or reaches_target(config, totals)
        self.finish_deal(result, is_last=is_last)

    # The beginning of a round

    @classmethod
    def at_deal(
        cls, match: Match[Config, Result], dealt: Hands, ranking: Seats, start: Start | None = None
    ) -> Self:
        """A referee that has begun the match's current round with these hands."""
        referee = cls(match, *_as_dealt(rulebook_of(match.config), match, dealt, ranking, start))
        referee.begin_round()
        return referee

    def deal(self) -> None:
        match, rulebook = self.match, self.round.rulebook
        dealt, ranking = dealt_hands(match), match.results[-1].ranking
        self.round, self.hands = _as_dealt(rulebook, match, dealt, ranking, None)
        self.begin_round()

    def begin_round(self) -> None:
        """Move every card that no seat has a say in, and wait for a gift or the first play."""
        round, first_event = self.round, len(self.events)
        if round.start:
            for seat in round.start.finished:
                self.go_out(seat, fouled=seat in round.start.penalised)
            self.await_opening(round.start.opener)
        else:
            round.pending = _exchange(round.config, round.ranking)
            self.settle_debts()
        hands = tuple([round.pack.cards_in(hand.dealt) for hand in self.hands])
        dealt = events.Dealt(self.match.deal_number, hands, tuple(map(len, hands)), round.opener)
        self.events.insert(first_event, dealt)  # It names the opener, who is only now known.

    def first_opener(self) -> int:
        """Whoever holds the opening card, or else the scum or the president (P3, P26)."""
        round, config = self.round, self.round.config
        by_card = not round.ranking or config.later_opener is Opener.OPENING_CARD
        if round.pending or not by_card:
            return round.ranking[0 if config.later_opener is Opener.PRESIDENT else -1]
        if config.opening_card is None or round.turn.quick:
            return 0
        return self.holder_of(round.pack.only(config.opening_card))

    # Cards that change hands

    def owe(self, seat: int, count: int, *, receiver: int | None) -> None:
        """The seat must hand on or discard so many cards, one by one, or all it has (P38)."""
        round = self.round
        debt = Debt(seat, Phase.DISCARD if receiver is None else Phase.HAND_ON, receiver, count=1)
        round.pending += (debt,) * min(count, round.cards_left(seat) - len(round.pending))

    def give(self, cards: CardSet) -> None:
        """Pay the next debt with cards that the seat chose."""
        debt = self.round.pending[0]
        self.pay(cards)
        if debt.phase is Phase.EXCHANGE:
            self.settle_debts()
        else:
            self.carry_on(debt.seat)

    def settle_debts(self) -> None:
        """In the exchange, pay each debt that leaves its seat no choice, up to one that does."""
        round = self.round
        while round.pending and (debt := round.pending[0]).pick is not Pick.ANY:
            choose = strongest if debt.pick is Pick.STRONGEST else weakest
            self.pay(choose(self.held(debt.seat), debt.count))
        self.await_opening(self.first_opener())

    def pay(self, cards: CardSet) -> None:
        round, debt = self.round, self.round.pending[0]
        round.pending = round.pending[1:]
        if debt.receiver is None:
            self.mark_played(debt.seat, cards)
            self.note(events.Discarded(debt.seat, round.pack.cards_in(cards)))
        else:
            self.transfer(debt, debt.receiver, cards)

    def transfer(self, debt: Debt, receiver: int, cards: CardSet) -> None:
        """Cards go face down to another seat. The round keeps the event without them."""
        round, giver, named = self.round, debt.seat, self.round.pack.cards_in(cards)
        self.hands = replaced(self.hands, giver, self.hands[giver].after_giving(cards))
        self.hands = replaced(self.hands, receiver, self.hands[receiver].after_receiving(cards))
        for seat, change in ((giver, -debt.count), (receiver, debt.count)):
            counts = round.owned_counts
            round.owned_counts = replaced(counts, seat, counts[seat] + change)
        event: events.Exchanged | events.HandedOn
        if debt.phase is Phase.EXCHANGE:
            event = events.Exchanged(
                giver, receiver, debt.count, named, debt.pick is Pick.STRONGEST
            )
        else:
            event = events.HandedOn(giver, receiver, named)
            round.history += (event.for_seat(None),)
        round.transfers += (event.for_seat(None),)
        self.tell(event)

    def mark_played(self, seat: int, cards: CardSet) -> None:
        """Count cards as played, so that their seat no longer holds them."""
        played = self.round.played
        self.round.played = replaced(played, seat, plus(played[seat], cards))

    # The only looks at a hand. Whatever they find is what play proves, so a witness notes it.

    def held(self, seat: int) -> CardSet:
        return self.round.held(seat, self.hands[seat])

    def has_at_least(self, seat: int, count: int, of: CardSet) -> bool:
        return size(self.held(seat) & of) >= count

    def holder_of(self, card: CardSet) -> int:
        """The lowest seat that holds a card, or seat 0 if none does."""
        return next((seat for seat in range(len(self.hands)) if holds(self.held(seat), card)), 0)


def _as_dealt(
    rulebook: Rulebook,
    match: Match[Config, Result],
    dealt: Hands,
    ranking: Seats,
    start: Start | None,
) -> tuple[Round, tuple[Hand, ...]]:
    round = Round.as_dealt(rulebook, match.standing, tuple(map(len, dealt)), ranking, start)
    return round, tuple([Hand(cards, cards) for cards in map(round.pack.set_of, dealt)])


def _exchange(config: Config, ranking: Seats) -> tuple[Debt, ...]:
    """Each lower seat owes its strongest cards, and then each higher seat as many (P17, P27)."""
    pairs = exchange_pairs(config, ranking)
    back = Pick.WEAKEST if config.return_weakest else Pick.ANY
    return (
        *[Debt(low, Phase.EXCHANGE, high, count, Pick.STRONGEST) for high, low, count in pairs],
        *[Debt(high, Phase.EXCHANGE, low, count, back) for high, low, count in pairs],
    )


def exchange_pairs(config: Config, ranking: Seats) -> list[tuple[int, int, int]]:
    """Each pair's higher seat, its lower seat, and how many cards they exchange."""
    return list(zip(ranking, reversed(ranking), exchange_sizes(config), strict=False))


def result_of(config: Config, deal_number: int, ranking: Seats, penalised: Seats) -> Result:
    points = points_by_place(config)
    scores = tuple([points[ranking.index(seat)] for seat in range(config.players)])
    return Result(deal_number, ranking, titles_in(ranking), scores, penalised)


def new_game(
    config: Config = Config(), *, seed: int | None = None, deals: Iterable[DealLike] = ()
) -> State:
    """The first state of a match.

    ``seed`` is from 0 to ``2**256 - 1``. Leave it out for a real game: a small one can be
    guessed. ``deals[i]`` fixes round ``i`` with one hand for each seat, as cards or as text
    such as ``"3c Th As"``, and may use part of the deck.
    """
    check_instance(config, Config)
    match: Match[Config, Result] = Match.start(
        config, seed, deals, players=config.players, length=config.rounds, check=check_deal
    )
    return Referee.at_deal(match, dealt_hands(match), ()).state()


def dealt_hands(match: Match[Config, Result]) -> Hands:
    """The hands of the match's current round, as they are fixed or shuffled."""
    return match.hands(pack_of(match.config).deck, match.config.hand_size)


def check_deal(config: Config, hands: Hands, deal_number: int, name: str) -> None:
    deck = pack_of(config).deck
    check_hands(hands, name, config.players, least_hand(config, deal_number), deck)


def least_hand(config: Config, deal_number: int) -> int:
    """After round 1, each seat needs enough cards for the exchange (P2, P27)."""
    return max((2, *exchange_sizes(config))) if deal_number else 1


def deal_event(state: State) -> events.Dealt:
    """The event that began the current round. No :func:`step` reports the first round's."""
    check_instance(state, State)
    round = state._round
    dealt = tuple([round.pack.cards_in(hand.dealt) for hand in state._hands])
    event = Referee.at_deal(state._match, dealt, round.ranking, round.start).events[0]
    assert isinstance(event, events.Dealt)
    return event
