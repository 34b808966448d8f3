"""The tables in which the engine, the sampler and the kernels look up the rules' demands.

They are filled as play needs them. Each has a fixed greatest size, and only the configs in use and
the latest few others keep theirs.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator

import attrs

from cardrules._core.cards import Suit
from cardrules.king import _rules as rules
from cardrules.king._actions import Move, Play
from cardrules.king._cards import suit_mask
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, prices_in, terms_of
from cardrules.king._demands import Answers
from cardrules.king._offer import Direction
from cardrules.king._terms import Terms
from cardrules.king.rules import Demand, Trick

_CONFIGS_KEPT = 32


@attrs.define(eq=False, repr=False)
class Turn:
    """A trick as the seat to play finds it. A table has at most 1,472 of these."""

    demands: tuple[Demand, ...]
    masks: tuple[int, ...]
    """The cards of each demand."""
    led: int
    """The cards of the suit led. 0 for the leader."""
    winning: int
    """The cards that would be winning the trick once played. Any other leaves the turn as it is."""
    after: dict[int, Turn]
    """The next seat's turn after a winning card, by that card's bit."""

    def playable(self, hand: int) -> int:
        for demanded in self.masks:
            hand = rules.meeting(hand, demanded)
        return hand


class _Turns(dict[int, Turn]):
    """The turns with one suit led and one set of fallen suits, by the card that is winning."""

    def __init__(self, table: Table, led: int, fallen: int) -> None:
        self._table, self._led, self._fallen = table, led, fallen

    def __missing__(self, best: int) -> Turn:
        answer = self._table.answers.at(self._led, best, self._fallen)
        led = rules.suit_of(13 * self._led)
        winning = rules.cards_above(best, self._table.trumps)
        self[best] = turn = Turn(answer.demands, answer.masks, led, winning, self)
        return turn


class _FirstAnswers(dict[int, Turn]):
    """The turns that follow a lead, by the card led."""

    def __init__(self, table: Table, fallen: int) -> None:
        self._by_suit = [_Turns(table, led, fallen) for led in range(4)]

    def __missing__(self, card: int) -> Turn:
        self[card] = turn = self._by_suit[card // 13][card]
        return turn


class _Leads(dict[int, Turn]):
    """The leader's turns, by the set of fallen suits."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def __missing__(self, fallen: int) -> Turn:
        answer = self._table.answers.at(rules.NO_CARD, rules.NO_CARD, fallen)
        after = _FirstAnswers(self._table, fallen)
        self[fallen] = turn = Turn(answer.demands, answer.masks, 0, rules.ALL_CARDS, after)
        return turn


class Table:
    """All that the rules say of one kind of hand: some terms, or one way to play a festa."""

    __slots__ = ("answers", "leads", "needed", "prices", "terms", "trumps")

    def __init__(
        self,
        config: Config,
        contract: Contract | Terms,
        direction: Direction | None,
        trump: Suit | None,
    ) -> None:
        self.terms = terms_of(contract)
        self.prices = prices = prices_in(contract, direction)
        self.trumps = suit_mask(trump)
        # K8, K19: the hand is over once none of these cards is left.
        self.needed = prices.cards if config.stop_early and not prices.tricks else rules.ALL_CARDS
        self.leads = _Leads(self)
        self.answers = Answers(
            Trick(
                config=config,
                terms=self.terms,
                direction=direction,
                trump=trump,
                led=None,
                best=None,
                fallen=frozenset(),
            )
        )

    def turn(self, live: int, trick: Iterable[Play]) -> Turn:
        """The turn after the open ``trick``, given the cards that were live as it began."""
        turn = self.leads[rules.suits_in(rules.ALL_CARDS ^ live)]
        for play in trick:
            if play._mask & turn.winning:
                turn = turn.after[play._bit]
        return turn

    def turns(self, history: Iterable[Move]) -> Iterator[tuple[Turn, Play]]:
        """Each play of a hand, with the turn at which it was made."""
        plays, live = [move for move in history if type(move) is Play], rules.ALL_CARDS
        for first in range(0, len(plays), rules.SEATS):
            trick = plays[first : first + rules.SEATS]
            for place, play in enumerate(trick):
                yield self.turn(live, trick[:place]), play
            live &= ~sum([play._mask for play in trick])


class Rulebook:
    """One config's tables."""

    __slots__ = ("_config", "_tables")

    def __init__(self, config: Config) -> None:
        self._config = config
        self._tables: dict[object, Table] = {}

    def table(
        self,
        contract: Contract | Terms,
        direction: Direction | None = None,
        trump: Suit | None = None,
    ) -> Table:
        key = (contract, direction, trump)
        if key not in self._tables:
            self._tables[key] = Table(self._config, *key)
        return self._tables[key]


rulebook_of = functools.lru_cache(maxsize=_CONFIGS_KEPT)(Rulebook)
