"""The tables in which the engine, the sampler and the kernels look up the rules' demands.

They are filled as play needs them. Each has a fixed greatest size, and only the configs in use and
the latest few others keep theirs.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import attrs

from cardrules._core.cards import DECK, Suit
from cardrules._core.config_rules import kept_by_config
from cardrules.king import _rules as rules
from cardrules.king._actions import Move, Play
from cardrules.king._cards import other_suits, suit_mask
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, prices_in, terms_of
from cardrules.king._demands import Answers
from cardrules.king._offer import Direction
from cardrules.king._terms import Terms
from cardrules.king.rules import Demand, Trick


@attrs.define(eq=False, repr=False)
class Turn:
    """A trick as the seat to play finds it."""

    demands: tuple[Demand, ...]
    masks: tuple[int, ...]
    """The cards of each demand."""
    only: int
    """The cards of the one demand, or all cards if there is none, or 0 if there are several. This
    spares most moves a call of ``playable``."""
    winning: int
    """The cards that would be winning the trick once played. Any other leaves the turn as it is."""
    after: list[Turn | None]
    """The next seat's turn after a winning card, by that card's bit, once it has been needed."""
    _table: Table
    _led: int
    _fallen: int

    def playable(self, hand: int) -> int:
        """K20."""
        for demanded in self.masks:
            hand = hand & demanded or hand
        return hand

    def following(self, card: int) -> Turn:
        """As ``after``, which it fills."""
        if (turn := self.after[card]) is None:
            led = card // 13 if self._led == rules.NO_CARD else self._led
            turn = self.after[card] = self._table.new_turn(led, card, self._fallen)
        return turn


class Table:
    """All that the rules say of one kind of hand: some terms, or one way to play a festa."""

    __slots__ = ("_afters", "answers", "leads", "needed", "prices", "terms", "trumps")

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
        self.leads: dict[int, Turn] = {}
        """The leader's turns, by the cards of the suits that have not fallen."""
        self._afters: dict[tuple[int, int], list[Turn | None]] = {}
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

    def new_turn(self, led: int, best: int, fallen: int) -> Turn:
        answer = self.answers.at(led, best, fallen)
        is_lead = best == rules.NO_CARD
        winning = rules.ALL_CARDS if is_lead else rules.cards_above(best, self.trumps)
        after = self._afters.setdefault((led, fallen), [None] * len(DECK))
        only, *others = answer.masks or [rules.ALL_CARDS]
        only = 0 if others else only
        return Turn(answer.demands, answer.masks, only, winning, after, self, led, fallen)

    def lead(self, unfallen: int) -> Turn:
        """As ``leads``, which it fills."""
        if unfallen not in self.leads:
            fallen = rules.suits_in(rules.ALL_CARDS ^ unfallen)
            self.leads[unfallen] = self.new_turn(rules.NO_CARD, rules.NO_CARD, fallen)
        return self.leads[unfallen]

    def turn(self, live: int, trick: Iterable[Play]) -> Turn:
        """The turn after the open ``trick``, given the cards that were live as it began."""
        turn = self.lead(other_suits(rules.ALL_CARDS ^ live))
        for play in trick:
            if play._mask & turn.winning:
                turn = turn.following(play._bit)
        return turn

    def turns(self, live: int, history: Iterable[Move]) -> Iterator[tuple[Turn, Play]]:
        """Each play with the turn at which it was made, given the cards that were live at first."""
        plays = [move for move in history if type(move) is Play]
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


@kept_by_config
def rulebook_of(config: Config) -> Rulebook:
    return Rulebook(config)
