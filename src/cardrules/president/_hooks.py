"""P30: asking a config's rules about a play, checking what they say, and adding it up."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

import attrs

from cardrules._core.errors import IllegalAction, shown
from cardrules._core.house_rules import asking, rule_name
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
                top = pile.top and attrs.evolve(pile.top, suits=None)
                yield rule, attrs.evolve(pile, top=top), attrs.evolve(play, suits=None)

    def _any(self, hook: str, pile: Pile, play: Shape) -> bool:
        for rule, *question in self._asked(hook, pile, play):
            with asking(rule, hook):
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
            with asking(rule, "refuses"):
                refused = rule.refuses(seen_pile, seen_play)
                if refused is not None:
                    return _checked_refusal(refused)
        return None

    def effects(self, pile: Pile, play: Shape) -> Effects:
        given: list[tuple[Rule, Effect]] = []
        for rule, seen_pile, seen_play in self._asked("effects", pile, play):
            with asking(rule, "effects"):
                given += [(rule, each) for each in _checked(rule.effects(seen_pile, seen_play))]
        effects = [effect for _, effect in given]
        closer = next((rule for rule, effect in given if isinstance(effect, Close)), None)
        reason = None if closer is None else _OWN_REASONS.get(type(closer), CloseReason.RULE)
        skips = [(rule, effect.seats) for rule, effect in given if isinstance(effect, Skip)]
        takes_turns = closer is None and not self._quick
        return Effects(
            closes=reason,
            closed_by=None if closer is None or type(closer) in _OWN_REASONS else rule_name(closer),
            turns_round=effects.count(Reverse()) % 2 == 1,
            turns_trick=effects.count(Reverse(for_trick=True)) % 2 == 1,
            skips=tuple(rule_name(rule) for rule, n in skips if takes_turns for _ in range(n)),
            binds=takes_turns and Bind() in effects and not play.is_sequence,
            marks=frozenset(effect.name for effect in effects if isinstance(effect, Mark)),
            fouls=self._any("fouls", pile, play),
        )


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
    if not isinstance(effects, Iterable):
        raise TypeError(f"Yield each effect, or return a list of them, not {shown(effects)}.")
    listed = list(islice(effects, _MOST_EFFECTS + 1))
    if len(listed) > _MOST_EFFECTS:
        raise ValueError(f"A play may have up to {_MOST_EFFECTS} effects.")
    for each in listed:
        if not isinstance(each, Effect):
            raise TypeError(f"An effect is a value such as Close() or Skip(), not {shown(each)}.")
    return listed
