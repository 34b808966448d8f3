"""P30: asking a config's rules about a play, checking what they say, and adding it up."""

import functools
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from types import GeneratorType
from typing import NamedTuple

import attrs

from cardrules._core.errors import IllegalAction, shown
from cardrules._core.house_rules import Asking, rule_name, yielded
from cardrules.president._config import Config, Mode
from cardrules.president._events import CloseReason
from cardrules.president.rules import Bind, Close, Effect, Mark, Pile, Reverse, Rule, Shape, Skip
from cardrules.president.rules._finish_on_two_penalty import FinishOnTwoPenalty
from cardrules.president.rules._four_closes import FourCloses
from cardrules.president.rules._revolution import Revolution
from cardrules.president.rules._skip_on_match import SkipOnMatch
from cardrules.president.rules._strongest_closes import StrongestCloses

_FLAGS = (Revolution(), SkipOnMatch(), FourCloses(), StrongestCloses(), FinishOnTwoPenalty())
"""The source's variants. Each is turned on by the option that has its name."""
_OWN_REASONS = {FourCloses: CloseReason.FOUR, StrongestCloses: CloseReason.STRONGEST}
_MOST_EFFECTS = 100
_ITERABLE = (GeneratorType, Iterable)
"""The usual kind comes first, since asking an abstract class is slow."""


class Effects(NamedTuple):
    """All that the rules make of one play."""

    closes: CloseReason | None
    closed_by: str | None
    """The name of the house rule that closes the trick."""
    turns_round: bool
    turns_trick: bool
    skips: tuple[str, ...]
    """For each seat to pass over, the name of the rule that does."""
    binds: bool
    marks: frozenset[str]
    fouls: bool


_NOTHING = Effects(None, None, False, False, (), False, frozenset(), False)


class Hooks:
    """The rules in force. Each is shown the suits only if it has said that it reads them."""

    def __init__(self, config: Config) -> None:
        flags = [rule for rule in _FLAGS if getattr(config, rule_name(rule))]
        rules = (*flags, *config.house_rules)
        self._rules_with = {
            hook: [rule for rule in rules if getattr(type(rule), hook) is not getattr(Rule, hook)]
            for hook in ("allows", "refuses", "effects", "fouls")
        }
        self._quick = config.mode is Mode.QUICK

    def _asked(self, hook: str, pile: Pile, play: Shape) -> Iterator[tuple[Rule, Pile, Shape]]:
        """Each rule that has this hook, with what it may see."""
        for rule in self._rules_with[hook]:
            if rule.reads_suits or play._suits is None:
                yield rule, pile, play
            else:
                top = pile.top and _without_suits(pile.top)
                yield rule, attrs.evolve(pile, top=top), _without_suits(play)

    def _any(self, hook: str, pile: Pile, play: Shape) -> bool:
        for rule, *question in self._asked(hook, pile, play):
            with Asking(rule, hook):
                answer = getattr(rule, hook)(*question)
                if answer is not None and type(answer) is not bool:
                    raise TypeError(f"Return True or False, not {shown(answer)}.")
            if answer:
                return True
        return False

    def allow(self, pile: Pile, play: Shape) -> bool:
        return self._any("allows", pile, play)

    def refusal(self, pile: Pile, play: Shape) -> IllegalAction | None:
        """The first rule's that has one."""
        for rule, seen_pile, seen_play in self._asked("refuses", pile, play):
            with Asking(rule, "refuses"):
                refused = rule.refuses(seen_pile, seen_play)
                if refused is not None:
                    return _checked_refusal(refused)
        return None

    def effects(self, pile: Pile, play: Shape) -> Effects:
        given: list[tuple[Rule, Effect]] = []
        for rule, seen_pile, seen_play in self._asked("effects", pile, play):
            with Asking(rule, "effects"):
                for effect in _checked(rule.effects(seen_pile, seen_play)):
                    given.append((rule, effect))
        fouls = self._any("fouls", pile, play)
        return self._added_up(given, play, fouls) if given or fouls else _NOTHING

    def _added_up(self, given: list[tuple[Rule, Effect]], play: Shape, fouls: bool) -> Effects:
        closer, binds, skips, marks = None, False, list[str](), set[str]()
        turns = {False: False, True: False}
        for rule, effect in given:
            match effect:
                case Close():
                    closer = rule if closer is None else closer
                case Reverse():
                    turns[effect.for_trick] ^= True
                case Skip():
                    skips += [rule_name(rule)] * effect.seats
                case Bind():
                    binds = not play.is_sequence
                case Mark():
                    marks.add(effect.name)
        takes_turns = closer is None and not self._quick
        return Effects(
            closes=None if closer is None else _OWN_REASONS.get(type(closer), CloseReason.RULE),
            closed_by=None if closer is None or type(closer) in _OWN_REASONS else rule_name(closer),
            turns_round=turns[False],
            turns_trick=turns[True],
            skips=tuple(skips) if takes_turns else (),
            binds=takes_turns and binds,
            marks=frozenset(marks),
            fouls=fouls,
        )


@functools.cache
def _without_suits(shape: Shape) -> Shape:
    return attrs.evolve(shape, suits=None)


def _checked_refusal(refused: object) -> IllegalAction:
    """A copy, since a rule may give the same one each time, and raising it would change it."""
    if not isinstance(refused, IllegalAction):
        raise TypeError(f"Return an IllegalAction or None, not {shown(refused)}.")
    if not isinstance(refused.code, StrEnum):
        raise TypeError(f"A refusal's code is a member of a StrEnum, not {shown(refused.code)}.")
    return IllegalAction(refused.code, str(refused), refused.details)


def _checked(effects: object) -> list[Effect]:
    if effects is None:
        return []
    if not isinstance(effects, _ITERABLE):
        raise TypeError(f"Yield each effect, or return a list of them, not {shown(effects)}.")
    listed = list(islice(yielded(effects), _MOST_EFFECTS + 1))
    if len(listed) > _MOST_EFFECTS:
        raise ValueError(f"A play may have up to {_MOST_EFFECTS} effects.")
    for each in listed:
        if not isinstance(each, Effect):
            raise TypeError(f"An effect is a value such as Close() or Skip(), not {shown(each)}.")
    return listed
