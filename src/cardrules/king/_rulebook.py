"""What a config's rules demand of the seat to play (K20).

The rules never see a hand, so each answer is worked out once and then looked up. The engine, the
solver and the kernels' tables all read these duties.
"""

from collections.abc import Iterable
from typing import TypeAlias

from cardrules._core.cards import DECK, SUITS, Suit
from cardrules._core.errors import shown
from cardrules._core.house_rules import Asking, yielded
from cardrules._core.memory import kept_by_config, remembered
from cardrules._core.pack import NO_CARDS, CardSet
from cardrules.king._arithmetic import NO_CARD, narrowed
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Terms, prices_in, terms_of
from cardrules.king._offer import Direction
from cardrules.king._pack import PACK, suit_cards
from cardrules.king.rules import Demand, Rule, Trick
from cardrules.king.rules._follow_suit import FollowSuit
from cardrules.king.rules._must_play_king import MustPlayKing
from cardrules.king.rules._no_heart_lead import NoHeartLead

_ALWAYS = (FollowSuit(), NoHeartLead(), MustPlayKing())
"""The source's own duties, which come before the house rules."""
_SUIT_OF = {NO_CARDS: None} | {cards: suit for suit, cards in PACK.suits.items()}
_FALLEN = [frozenset(s for n, s in enumerate(SUITS) if bits >> n & 1) for bits in range(16)]


Duties: TypeAlias = tuple[tuple[CardSet, Demand], ...]
"""All that the rules demand at one turn, in order, each with its cards."""


def playable(duties: Duties, hand: CardSet) -> CardSet:
    """Each demand leaves the cards that meet it, and is passed over if none does."""
    for demanded, _ in duties:
        hand = narrowed(hand, demanded)
    return hand


def demanded_cards(duties: Duties) -> tuple[CardSet, ...]:
    return tuple([cards for cards, _ in duties])


class HandRules:
    """The rules of one kind of hand: some terms, or one way to play a festa."""

    def __init__(
        self,
        config: Config,
        contract: Contract | Terms,
        direction: Direction | None,
        trump: Suit | None,
    ) -> None:
        self._config, self._direction = config, direction
        self.terms = terms_of(contract)
        self.prices = prices = prices_in(contract, direction)
        self.trump, self.trumps = trump, suit_cards(trump)
        self.needed = prices.cards if config.stop_early and not prices.tricks else PACK.whole
        """The hand is over once none of these cards is left (K8, K19)."""

    @remembered
    def duties(self, led: CardSet, best: int, fallen: int) -> Duties:
        """``best`` is the place in the deck of the card that is winning, or ``NO_CARD``.

        ``fallen`` has the suits of the finished tricks, as ``suits_in`` gives them.
        """
        trick = Trick(
            config=self._config,
            terms=self.terms,
            direction=self._direction,
            trump=self.trump,
            led=_SUIT_OF[led],
            best=None if best == NO_CARD else DECK[best],
            fallen=_FALLEN[fallen],
        )
        in_force = (*_ALWAYS, *self._config.house_rules)
        demands = [each for rule in in_force for each in _demands(rule, trick) if each.cards]
        return tuple([(PACK.set_of(each.cards), each) for each in demands])


class Rulebook:
    """The rules in force under one config."""

    def __init__(self, config: Config) -> None:
        self.config = config

    @remembered
    def for_hand(
        self, contract: Contract | Terms, direction: Direction | None, trump: Suit | None
    ) -> HandRules:
        return HandRules(self.config, contract, direction, trump)


@kept_by_config
def rulebook_of(config: Config) -> Rulebook:
    return Rulebook(config)


def _demands(rule: Rule, trick: Trick) -> list[Demand]:
    with Asking(rule, "demands"):
        answer = rule.demands(trick)
        if not isinstance(answer, Iterable):
            raise TypeError(f"It must yield its demands or return a list, not {shown(answer)}.")
        demands = list(yielded(answer))
        for demand in demands:
            if not isinstance(demand, Demand):
                raise TypeError(f"It must give values of Demand, not {shown(demand)}.")
        return demands
