"""King's endings, searched on masks with the engine's own tables of demands and prices.

Between tricks only the order of the cards in each suit matters, and not their ranks. So positions
are stored by that order, and of two neighbours that are alike only the lower is tried.
"""

from collections.abc import Hashable
from typing import NamedTuple

from cardrules import king
from cardrules._core.bits import set_bits
from cardrules.king._internals import _rules as rules
from cardrules.king._rulebook import HandRules, demanded_cards
from cardrules.king._rulebook import playable as king_playable
from cardrules.solver._search import Scores, Search

_NOTHING = (0,) * rules.SEATS
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = [rules.suit_of(13 * suit) for suit in range(4)]


class EndingSearch(Search):
    def __init__(self, root: king.State, against: int | None, max_nodes: int) -> None:
        super().__init__(root, against, max_nodes)
        self._plays: dict[HandRules, _CardPlay] = {}

    def work_out(self, state: king.State) -> Scores:
        if state._round.pending:
            return super().work_out(state)
        table = state._round.rules
        if table not in self._plays:
            self._plays[table] = _CardPlay(self, state)
        to_come = self._plays[table].from_state(state)
        return tuple([a + b for a, b in zip(state.points, to_come, strict=True)])


class _Orders(dict[int, int]):
    """From the live cards of one suit to a number, equal where the same kinds lie in one order."""

    def __init__(self, kinds: dict[int, Hashable]) -> None:
        self._kinds = kinds
        self._numbers: dict[Hashable, int] = {}

    def __missing__(self, cards: int) -> int:
        order = tuple([self._kinds[card] for card in set_bits(cards)])
        number = self[cards] = self._numbers.setdefault(order, len(self._numbers))
        return number


class _Choices(dict[tuple[int, int], list[int]]):
    """The cards worth trying, by those that may be played and all that could lie between them."""

    def __init__(self, kinds: dict[int, Hashable]) -> None:
        self._kinds = kinds

    def __missing__(self, key: tuple[int, int]) -> list[int]:
        playable, present = key
        choices = self[key] = []
        for card in set_bits(playable):
            below = (present & rules.suit_of(card) & ((1 << card) - 1)).bit_length() - 1
            if below < 0 or not playable >> below & 1 or self._kinds[below] != self._kinds[card]:
                choices.append(card)
        return choices


def _kinds_of_card(table: HandRules, hands: tuple[int, ...]) -> dict[int, Hashable]:
    """Cards are of one kind if they have one holder and one price, and no rule tells them apart."""
    live = sum(hands)
    fallen, demands = rules.suits_in(rules.ALL_CARDS ^ live), set[int]()
    for suits in {fallen | more for more in range(1 << 4)}:
        demands.update(demanded_cards(table.duties(0, rules.NO_CARD, suits)))
        for led in (_CLUBS, _DIAMONDS, _HEARTS, _SPADES):
            winners = set_bits(live & (led | table.trumps))
            answers = {demanded_cards(table.duties(led, best, suits)) for best in winners}
            if len(answers) > 1:  # The rules read which card is winning, so any rank may matter.
                return {card: card for card in set_bits(live)}
            demands.update(*answers)
    return {
        card: (seat, table.prices.by_card[card], *[mask >> card & 1 for mask in demands])
        for seat, hand in enumerate(hands)
        for card in set_bits(hand)
    }


class _Trick(NamedTuple):
    """What stays the same from a lead to the fourth card."""

    fallen: int
    stakes: tuple[int, int, int]


class _CardPlay:
    """The tricks of one hand under one declaration. Its scores are the points still to come."""

    def __init__(self, search: Search, state: king.State) -> None:
        self._search, self._aims = search, search.aims
        self._table, self._prices = state._round.rules, state._round.rules.prices
        # The first state to come here may be any move on from the root, so the root says what
        # is live.
        live = search.root._round.live | search.root._round.table
        self._hands = tuple([dealt & live for dealt in state._hands])
        kinds = _kinds_of_card(self._table, self._hands)
        self._orders, self._choices = _Orders(kinds), _Choices(kinds)
        self._known: dict[tuple[int, ...], Scores] = {}
        self._stakes: dict[tuple[int, int], tuple[int, int, int]] = {}

    def from_state(self, state: king.State) -> Scores:
        round = state._round
        if not round.trick:
            return self._from_lead(round.live, round.turn)
        winner = next(play.seat for play in round.trick if play.card._index == round.best)
        pot = rules.gain(self._prices, round.table, round.trick_number)
        trick = _Trick(round.fallen, self._stakes_at(round.live | round.table))
        return self._from_turn(round.live, round.turn, trick, round.led, round.best, winner, pot)

    def _from_lead(self, live: int, leader: int) -> Scores:
        orders = self._orders
        key = (
            leader,
            orders[live & _CLUBS],
            orders[live & _DIAMONDS],
            orders[live & _HEARTS],
            orders[live & _SPADES],
        )
        found = self._known.get(key)
        if found is None:
            found, stakes = _NOTHING, self._stakes_at(live)
            if any(stakes):
                trick = _Trick(rules.suits_in(rules.ALL_CARDS ^ live), stakes)
                pot = self._prices.by_trick[_trick_number(live)]
                found = self._from_turn(live, leader, trick, 0, rules.NO_CARD, leader, pot)
            self._known[key] = found
        return found

    def _stakes_at(self, live: int) -> tuple[int, int, int]:
        """Indexed by the sign of an aim, 1 or -1: the most that it can get from this lead on."""
        prices, number = self._prices, _trick_number(live)
        key = (live & prices.cards, number)
        if key not in self._stakes:
            left = [*prices.by_trick[number:], *[prices.by_card[card] for card in set_bits(key[0])]]
            gains = sum([points for points in left if points > 0])
            self._stakes[key] = (0, gains, gains - sum(left))
        return self._stakes[key]

    def _from_turn(
        self, live: int, seat: int, trick: _Trick, led: int, winning: int, winner: int, pot: int
    ) -> Scores:
        """``winner`` holds the trick with the card ``winning``. ``pot`` is its points."""
        search, table, by_card = self._search, self._table, self._prices.by_card
        whose, sign = self._aims[seat]
        playable = king_playable(table.duties(led, winning, trick.fallen), self._hands[seat] & live)
        following, is_last = (seat + 1) % rules.SEATS, live.bit_count() % rules.SEATS == 1
        on_top = 1 << winning if led else 0
        if playable & (playable - 1):
            span = (1 << playable.bit_length()) - (playable & -playable)
            choices = self._choices[playable, (live | on_top) & span]
        else:
            choices = [playable.bit_length() - 1]
        best: Scores = ()
        for card in choices:
            search.nodes += 1
            rest, points, suit = live ^ 1 << card, pot + by_card[card], led or rules.suit_of(card)
            top = rules.winning_card(on_top | 1 << card, suit, table.trumps)
            taker = seat if top == card else winner
            if is_last:
                scores = self._from_lead(rest, taker)
                if points:
                    scores = (*scores[:taker], scores[taker] + points, *scores[taker + 1 :])
            else:
                scores = self._from_turn(rest, following, trick, suit, top, taker, points)
            if not best or sign * scores[whose] > sign * best[whose]:
                best = scores
                if sign * best[whose] == trick.stakes[sign]:
                    break
        if search.nodes > search.max_nodes:
            raise search.too_large()
        return best


def _trick_number(live: int) -> int:
    """Of the trick that begins with these cards live, counted from 0."""
    return rules.TRICKS - live.bit_count() // rules.SEATS
