"""Asking the rules for their demands, once for each case that they tell apart."""

import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs

from cardrules._core.cards import DECK, SUITS
from cardrules._core.errors import shown
from cardrules._core.house_rules import Asking, yielded
from cardrules.king import _rules as rules
from cardrules.king._cards import mask_of
from cardrules.king.rules import Demand, Rule, Trick
from cardrules.king.rules._follow_suit import FollowSuit
from cardrules.king.rules._must_play_king import MustPlayKing
from cardrules.king.rules._no_heart_lead import NoHeartLead

_ALWAYS = (FollowSuit(), NoHeartLead(), MustPlayKing())
"""K20: these come before the house rules."""


class Answer(NamedTuple):
    """What all the rules demand of one seat, in order."""

    demands: tuple[Demand, ...]
    masks: tuple[int, ...]
    """The cards of each demand."""
    reads_best: bool
    """False if no rule looked at ``best``, so that the answer holds whatever card is winning."""
    reads_fallen: bool


@attrs.frozen(kw_only=True)
class _WatchedTrick(Trick):
    """Notes which of its fields are read. A pure function cannot depend on the others."""

    _read: set[str] = attrs.field(factory=set, init=False, eq=False, repr=False)

    def __getattribute__(self, name: str) -> Any:
        if name in ("best", "fallen"):
            self._read.add(name)
        return object.__getattribute__(self, name)


class Answers:
    """The rules' answers in one kind of hand, whose first lead is ``opening``."""

    def __init__(self, opening: Trick) -> None:
        self._opening = opening
        self._known: dict[tuple[int, int | None, int | None], Answer] = {}

    def at(self, led: int, best: int, fallen: int) -> Answer:
        """``led`` is a suit's number and ``best`` a card's bit, or both are ``NO_CARD``."""
        for key in itertools.product([led], (None, best), (None, fallen)):
            if key in self._known:
                return self._known[key]
        answer = self._ask(led, best, fallen)
        key = (led, best if answer.reads_best else None, fallen if answer.reads_fallen else None)
        self._known[key] = answer
        return answer

    def _ask(self, led: int, best: int, fallen: int) -> Answer:
        opening, is_lead = self._opening, best == rules.NO_CARD
        trick = _WatchedTrick(
            config=opening.config,
            terms=opening.terms,
            direction=opening.direction,
            trump=opening.trump,
            led=None if is_lead else SUITS[led],
            best=None if is_lead else DECK[best],
            fallen=frozenset(suit for number, suit in enumerate(SUITS) if fallen >> number & 1),
        )
        in_force = (*_ALWAYS, *opening.config.house_rules)
        demands = tuple(each for rule in in_force for each in _demands(rule, trick) if each.cards)
        masks = tuple(mask_of(demand.cards) for demand in demands)
        return Answer(
            demands, masks, "best" in trick._read and not is_lead, "fallen" in trick._read
        )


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
