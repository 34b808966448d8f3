"""How the solver searches King: on sets of cards, with the rulebook's own duties and prices.

Between tricks only the order of the cards in each suit matters, and not their ranks. So positions
are stored by that order, and of two neighbours that are alike only the lower is tried.

A single card is its place in the deck here, as in ``_arithmetic``.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from cardrules._core.bits import set_bits
from cardrules._core.engine import replaced
from cardrules._core.memory import remembered
from cardrules._core.pack import NO_CARDS, CardSet, plus, singles, size, together, without
from cardrules.king._arithmetic import (
    NO_CARD,
    SEATS,
    TRICKS,
    suit_of,
    suits_in,
    trick_points,
    winning_card,
)
from cardrules.king._pack import PACK
from cardrules.king._round import NOTHING, Round
from cardrules.king._rulebook import HandRules, demanded_cards, playable
from cardrules.king._state import State
from cardrules.solver._search import LOWER, RAISE, Scores, Search

_SUITS = _CLUBS, _DIAMONDS, _HEARTS, _SPADES = tuple(PACK.suits.values())
_ALONE = (*singles(PACK.whole), NO_CARDS)
"""Each card as a set of its own. ``NO_CARD`` gives the empty set."""


class EndingSearch(Search):
    """Decisions are searched through the engine, and the tricks that follow them on sets."""

    def __init__(self, root: State, against: int | None, max_nodes: int) -> None:
        super().__init__(root, against, max_nodes)
        in_play = plus(root._round.live, root._round.table)
        self._hands = tuple([dealt & in_play for dealt in root._hands])

    def work_out(self, state: State) -> Scores:
        round = state._round
        if round.pending:
            return super().work_out(state)
        to_come = self._card_play(round.rules).from_round(round)
        return tuple([so_far + more for so_far, more in zip(round.points, to_come, strict=True)])

    @remembered
    def _card_play(self, rules: HandRules) -> "_CardPlay":
        return _CardPlay(self, rules, self._hands)


class _Trick(NamedTuple):
    """What stays the same from a lead to the fourth card."""

    fallen: int
    """The suits of the finished tricks."""
    ideal: Mapping[int, int]
    """The points still to come at best, for a seat that would raise a score or lower it."""


class _CardPlay:
    """The tricks of one hand under one declaration. Its scores are the points still to come."""

    def __init__(self, search: Search, rules: HandRules, hands: tuple[CardSet, ...]) -> None:
        self._search, self._rules, self._hands = search, rules, hands
        self._kinds = _kinds_of_card(rules, hands)
        self._known: dict[Hashable, Scores] = {}

    def from_round(self, round: Round) -> Scores:
        if not round.trick:
            return self._from_lead(round.live, round.seat_to_play)
        winner = next(play.seat for play in round.trick if play.card == PACK.deck[round.best])
        pot = trick_points(self._rules.prices, round.table, round.trick_number)
        trick = self._trick_from(plus(round.live, round.table))
        return self._from_turn(
            round.live, round.seat_to_play, trick, round.led, round.best, winner, pot
        )

    def _from_lead(self, live: CardSet, leader: int) -> Scores:
        order = self._order
        key = (
            leader,
            order(live & _CLUBS),
            order(live & _DIAMONDS),
            order(live & _HEARTS),
            order(live & _SPADES),
        )
        scores = self._known.get(key)
        if scores is None:
            scores, trick = NOTHING, self._trick_from(live)
            if any(trick.ideal.values()):
                pot = self._rules.prices.by_trick[_trick_number(live)]
                scores = self._from_turn(live, leader, trick, NO_CARDS, NO_CARD, leader, pot)
            self._known[key] = scores
        return scores

    def _from_turn(
        self,
        live: CardSet,
        seat: int,
        trick: _Trick,
        led: CardSet,
        winning: int,
        winner: int,
        pot: int,
    ) -> Scores:
        """``winner`` holds the trick with the card ``winning``, and ``pot`` is its points."""
        search, rules, on_top = self._search, self._rules, _ALONE[winning]
        whose, sign = search.aims[seat]
        legal, span = self._legal(self._hands[seat] & live, led, winning, trick.fallen)
        ends_trick = size(live) % SEATS == 1
        best: Scores = ()
        for card in self._worth_trying(legal, (live | on_top) & span):
            search.nodes += 1
            rest, points = live ^ _ALONE[card], pot + rules.prices.by_card[card]
            suit = led or suit_of(card)
            top = winning_card(on_top | _ALONE[card], suit, rules.trumps)
            taker = seat if top == card else winner
            if ends_trick:
                scores = self._from_lead(rest, taker)
                if points:
                    scores = replaced(scores, taker, scores[taker] + points)
            else:
                scores = self._from_turn(rest, (seat + 1) % SEATS, trick, suit, top, taker, points)
            if not best or sign * scores[whose] > sign * best[whose]:
                best = scores
                if best[whose] == trick.ideal[sign]:
                    break
        if search.nodes > search.max_nodes:
            raise search.too_large()
        return best

    def _trick_from(self, live: CardSet) -> _Trick:
        """The trick that begins with these cards in the hands."""
        ideal = self._ideal(live & self._rules.prices.cards, _trick_number(live))
        return _Trick(suits_in(without(PACK.whole, live)), ideal)

    @remembered
    def _ideal(self, cards: CardSet, trick_number: int) -> Mapping[int, int]:
        """All the gains, and all the losses, among these cards and the tricks from this one on."""
        prices = self._rules.prices
        left = [*prices.by_trick[trick_number:], *[prices.by_card[it] for it in set_bits(cards)]]
        gains = sum([points for points in left if points > 0])
        return {RAISE: gains, LOWER: sum(left) - gains}

    @remembered
    def _order(self, cards: CardSet) -> bytes:
        """The kinds of one suit's cards, from the lowest. Bytes are quick to look up."""
        return bytes([self._kinds[card] for card in set_bits(cards)])

    @remembered
    def _legal(
        self, hand: CardSet, led: CardSet, best: int, fallen: int
    ) -> tuple[CardSet, CardSet]:
        """The cards that may be played, and all of the deck from the first of them to the last."""
        legal = playable(self._rules.duties(led, best, fallen), hand)
        return legal, (1 << legal.bit_length()) - (legal & -legal)

    @remembered
    def _worth_trying(self, legal: CardSet, present: CardSet) -> Sequence[int]:
        """The legal cards, less each that follows a legal one of its kind in its suit.

        ``present`` has the legal cards, and those between them that are still in play.
        """
        kinds, cards = self._kinds, set_bits(present)
        return [
            card
            for below, card in zip([NO_CARD, *cards], cards, strict=False)
            if legal & _ALONE[card]
            and not (legal & _ALONE[below] & suit_of(card) and kinds[below] == kinds[card])
        ]


def _trick_number(live: CardSet) -> int:
    """Of the trick that begins with these cards in the hands, counted from 0."""
    return TRICKS - size(live) // SEATS


def _kinds_of_card(rules: HandRules, hands: tuple[CardSet, ...]) -> dict[int, int]:
    """A number for each card. Two share one if their holder, price and duties are the same."""
    demands = _sets_told_apart(rules, together(hands))
    numbers: dict[Hashable, int] = {}
    kinds = {}
    for seat, hand in enumerate(hands):
        for card in set_bits(hand):
            duties = [bool(demanded & _ALONE[card]) for demanded in demands]
            traits = (seat, rules.prices.by_card[card], *duties)
            kinds[card] = numbers.setdefault(traits, len(numbers))
    return kinds


def _sets_told_apart(rules: HandRules, live: CardSet) -> set[CardSet]:
    """All that the rules may yet demand. Where they read the winning card, each card is apart."""
    so_far, demands = suits_in(without(PACK.whole, live)), set[CardSet]()
    for fallen in {so_far | more for more in range(1 << len(_SUITS))}:
        demands.update(demanded_cards(rules.duties(NO_CARDS, NO_CARD, fallen)))
        for led in _SUITS:
            winners = set_bits(live & plus(led, rules.trumps))
            answers = {demanded_cards(rules.duties(led, best, fallen)) for best in winners}
            if len(answers) > 1:
                return set(singles(live))
            demands.update(*answers)
    return demands
