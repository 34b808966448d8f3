"""What a config's rules say of a play on a pile: whether it is legal, and what it does (P30).

The rules never see a hand, so each answer is worked out once and then looked up. The engine, the
bots and the kernels' tables all read these rulings.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import partial
from itertools import compress, islice
from typing import NoReturn, TypeAlias, get_args

import attrs

from cardrules._core.errors import IllegalAction, RuleError, shown
from cardrules._core.house_rules import Asking, rule_name, yielded
from cardrules._core.memory import kept_by_config, remembered
from cardrules._core.pack import CardSet, size, weakest
from cardrules.president._config import Config
from cardrules.president._pack import JOKER
from cardrules.president._plays import SetLister, repertoire_of, without_suits
from cardrules.president._refusals import Refusal, refuse
from cardrules.president.rules import Effect, Pile, Rule, Shape
from cardrules.president.rules._effects import RuleEffect
from cardrules.president.rules._finish_on_two_penalty import FinishOnTwoPenalty
from cardrules.president.rules._four_closes import FourCloses
from cardrules.president.rules._jump_in import JumpIn
from cardrules.president.rules._revolution import Revolution
from cardrules.president.rules._skip_on_match import SkipOnMatch
from cardrules.president.rules._strongest_closes import StrongestCloses

_VARIANTS = (
    Revolution(),
    SkipOnMatch(),
    FourCloses(),
    JumpIn(),
    StrongestCloses(),
    FinishOnTwoPenalty(),
)
"""The rules that are each turned on by the option that has its name."""
_EFFECTS = get_args(Effect)
_MOST_EFFECTS = 100

Objection: TypeAlias = Callable[[], IllegalAction]
"""A refusal that is not yet put into words, since a list of moves only asks if there is one."""


@attrs.frozen(eq=False)
class Ruling:
    """What the rules say of one play on one pile."""

    objection: Objection | None
    """Why the play is illegal. The other fields count only where this is ``None``."""
    covered: Pile
    """The pile with the play on top, before any effect."""
    at_once: tuple[RuleEffect, ...] = ()
    """The effects that happen as the cards go down."""
    deferred: tuple[RuleEffect, ...] = ()
    """The effects that happen once the turn has moved on."""
    fouls: bool = False
    """Whether a seat that goes out on this play drops to the bottom."""


class Rulebook:
    """The rules in force under one config."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.repertoire = repertoire_of(config)
        variants = [rule for rule in _VARIANTS if getattr(config, rule_name(rule))]
        self._rules = (*variants, *config.house_rules)

    @remembered
    def ruling(self, pile: Pile, play: Shape, bound: bool) -> Ruling:
        """``bound`` says whether the seat must repeat the top play (P11)."""
        # The list of legal moves goes by the same tests. A jump is legal whatever the rules say.
        if not (self.answers(pile, bound)(play) or pile._is_jump(play)):
            return Ruling(self.objection(pile, play, bound) or self._changed_its_answer(), pile)
        return self.ruling_if_legal(pile, play)

    def ruling_if_legal(self, pile: Pile, play: Shape) -> Ruling:
        effects = self._effects_of(pile, play)
        return Ruling(
            objection=None,
            covered=self._covered(
                play, pile.run_after(play), pile.reversed, pile.revolution, pile.marks
            ),
            at_once=tuple([it for it in effects if not it.effect._is_deferred]),
            deferred=tuple([it for it in effects if it.effect._is_deferred]),
            fouls=self._any_says("fouls", pile, play),
        )

    def objection(self, pile: Pile, play: Shape, bound: bool) -> Objection | None:
        """An opener may play anything. An answer must fit the top play and reach it (P5, P6)."""
        if pile.top is None or (not bound and self._any_says("allows", pile, play)):
            return None
        return self._usual_objection(pile, pile.top, play, bound)

    def _usual_objection(
        self, pile: Pile, top: Shape, play: Shape, bound: bool
    ) -> Objection | None:
        if play.count != top.count:
            counts = {"count": top.count, "given": play.count}
            return partial(refuse, Refusal.WRONG_COUNT, case="play", **counts)
        if play.is_sequence != top.is_sequence:
            return partial(
                refuse, Refusal.WRONG_KIND, case="sequence" if top.is_sequence else "set"
            )
        if bound and (play.rank is not top.rank or play._is_wild):
            return partial(_must_match, top, play)
        if not _is_strong_enough(pile, top, play):
            return partial(_too_weak, pile, top)
        return self._first_refusal(pile, play)

    @remembered
    def answers(self, pile: Pile, bound: bool) -> Callable[[Shape | None], bool]:
        """A test of whether a seat may make a play on this pile in its turn."""
        return functools.cache(lambda play: bool(play) and not self.objection(pile, play, bound))

    def legal_among(self, pile: Pile, plays: Sequence[Shape]) -> list[Shape]:
        """Those that have no :meth:`objection`. Of a thousand plays, few are worth that test."""
        if (top := pile.top) is None:
            return list(plays)
        fitting = [it for it in plays if it.count == top.count]
        legal = [it for it in fitting if not self._usual_objection(pile, top, it, False)]
        for rule in self._rules_with("allows"):
            blind = self._hides_suits_from(rule)
            allows = partial(rule.allows, self._without_suits(pile) if blind else pile)
            with Asking(rule, "allows"):
                answers = list(map(allows, map(without_suits, plays) if blind else plays))
            legal += [it for it in compress(plays, answers) if not self.objection(pile, it, False)]
        return list(dict.fromkeys(legal))

    @remembered
    def legal_sets(
        self, pile: Pile, bound: bool, seat: int, distinct: bool
    ) -> list[tuple[CardSet, SetLister]]:
        """Where a play is only a rank and a count: each rank that may be played, with its sets."""
        repertoire, is_legal, found = self.repertoire, self.answers(pile, bound), []
        for rank in repertoire.pack.of_strength[:JOKER]:
            sets = [repertoire.play(seat, weakest(rank, n + 1)).shape for n in range(size(rank))]
            if sizes := tuple([shape.count for shape in sets if shape and is_legal(shape)]):
                found.append((rank, repertoire.set_lister(seat, sizes, distinct)))
        return found

    @remembered
    def every_answer(self, pile: Pile, bound: bool) -> tuple[CardSet, ...]:
        """The cards of each legal answer that the pack can make, jumps aside."""
        is_legal = self.answers(pile, bound)
        plays = self.repertoire.plays_in(0, self.repertoire.pack.whole)
        answers = [it for it in plays if is_legal(it.shape) and not pile._is_jump(it.shape)]
        return tuple(dict.fromkeys([it.cards for it in answers]))

    @remembered
    def empty_pile(self, revolution: bool) -> Pile:
        return Pile(self.config, reversed=revolution, revolution=revolution)

    @remembered
    def _covered(
        self, top: Shape, run: int, reversed: bool, revolution: bool, marks: frozenset[str]
    ) -> Pile:
        """Equal piles are one object, which a cache compares at a glance."""
        return Pile(self.config, top, run, reversed, revolution, marks)

    def has_hook(self, hook: str) -> bool:
        return bool(self._rules_with(hook))

    def _changed_its_answer(self) -> NoReturn:
        names = ", ".join(map(rule_name, self.config.house_rules))
        raise RuleError(f"A hook must be pure, but one of {names} changed its answer about a play.")

    # Asking the hooks, and checking what they answer.

    @remembered
    def _rules_with(self, hook: str) -> list[Rule]:
        return [it for it in self._rules if getattr(type(it), hook) is not getattr(Rule, hook)]

    def _asked(self, hook: str, pile: Pile, play: Shape) -> Iterator[tuple[Rule, Pile, Shape]]:
        """Each rule that has this hook, with what it sees: suits only if it says it reads them."""
        for rule in self._rules_with(hook):
            if self._hides_suits_from(rule):
                yield rule, self._without_suits(pile), without_suits(play)
            else:
                yield rule, pile, play

    def _hides_suits_from(self, rule: Rule) -> bool:
        return self.repertoire.reads_suits and not rule.reads_suits

    @remembered
    def _without_suits(self, pile: Pile) -> Pile:
        return attrs.evolve(pile, top=pile.top and without_suits(pile.top))

    def _any_says(self, hook: str, pile: Pile, play: Shape) -> bool:
        for rule, *question in self._asked(hook, pile, play):
            with Asking(rule, hook):
                answer = getattr(rule, hook)(*question)
                if answer is not None and type(answer) is not bool:
                    raise TypeError(f"Return True or False, not {shown(answer)}.")
            if answer:
                return True
        return False

    def _first_refusal(self, pile: Pile, play: Shape) -> Objection | None:
        for rule, seen_pile, seen_play in self._asked("refuses", pile, play):
            with Asking(rule, "refuses"):
                refused = rule.refuses(seen_pile, seen_play)
                if refused is not None:
                    return _checked_refusal(refused)
        return None

    def _effects_of(self, pile: Pile, play: Shape) -> list[RuleEffect]:
        """The effects of all the rules, added up and in the order in which they happen."""
        given: list[RuleEffect] = []
        for rule, seen_pile, seen_play in self._asked("effects", pile, play):
            with Asking(rule, "effects"):
                for effect in _checked_effects(rule.effects(seen_pile, seen_play)):
                    given.append(RuleEffect(effect, rule))
        kinds = sorted({type(each.effect) for each in given}, key=_EFFECTS.index)
        return [
            it
            for kind in kinds
            for it in kind._together([each for each in given if type(each.effect) is kind])
        ]


@kept_by_config
def rulebook_of(config: Config) -> Rulebook:
    return Rulebook(config)


def _is_strong_enough(pile: Pile, top: Shape, play: Shape) -> bool:
    """A reversal turns the ranks, and leaves the jokers above them (P23)."""
    lead = play.strength - top.strength
    if pile.reversed and play.rank is not None and top.rank is not None:
        lead = -lead
    return lead > 0 or (lead == 0 and pile.config.allow_equal)


def _must_match(top: Shape, play: Shape) -> IllegalAction:
    if top.rank is None:
        return refuse(Refusal.MUST_MATCH, case="jokers")
    if play.rank is top.rank:
        return refuse(Refusal.MUST_MATCH, case="wild", rank=top.rank)
    return refuse(Refusal.MUST_MATCH, rank=top.rank)


def _too_weak(pile: Pile, top: Shape) -> IllegalAction:
    if top.rank is None:
        return refuse(Refusal.TOO_WEAK, case="jokers")
    case = ("or_" if pile.config.allow_equal else "") + ("lower" if pile.reversed else "higher")
    return refuse(Refusal.TOO_WEAK, case=case, rank=top.rank)


def _checked_refusal(refused: object) -> Objection:
    """It makes a copy each time, since raising an exception changes it."""
    if not isinstance(refused, IllegalAction):
        raise TypeError(f"Return an IllegalAction or None, not {shown(refused)}.")
    if not isinstance(refused.code, StrEnum):
        raise TypeError(f"A refusal's code is a member of a StrEnum, not {shown(refused.code)}.")
    return partial(IllegalAction, refused.code, str(refused), dict(refused.details))


def _checked_effects(effects: object) -> list[Effect]:
    if effects is None:
        return []
    if not isinstance(effects, Iterable):
        raise TypeError(f"Yield each effect, or return a list of them, not {shown(effects)}.")
    listed = list(islice(yielded(effects), _MOST_EFFECTS + 1))
    if len(listed) > _MOST_EFFECTS:
        raise ValueError(f"A play may have up to {_MOST_EFFECTS} effects.")
    for each in listed:
        if not isinstance(each, Effect):
            raise TypeError(f"An effect is a value such as Close() or Skip(), not {shown(each)}.")
    return listed
