"""Putting a house rule through the harness, and asking its hooks whether they are pure and act."""

import contextlib
import inspect
import itertools
import random
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import attrs
from hypothesis import strategies as st

from cardrules import Record, from_json, to_json
from cardrules._core.errors import ConfigError, shown
from cardrules._core.house_rules import Asking, HouseRule, rule_name, yielded
from cardrules._games import OUR_GAMES
from cardrules.testing._configs import as_strategy, configs
from cardrules.testing._failure import explained, require
from cardrules.testing._harness import check_game, for_each_setup
from cardrules.testing._matches import Setup, played_out
from cardrules.testing._part import TestingPart, testing_part

_CONFIGS = 50
_MOST_QUESTIONS = 100_000
"""So many that a rule about one card on one other card is still seen to act."""
_QUESTIONS_FOR_A_SHARE = 10_000
_MOST_ALLOWED = 2 / 3


def check_rule(rule: HouseRule, config: object = None, /, *, matches: int = 25) -> None:
    """Check a house rule of either game, in ``matches`` random matches that play by it.

    Each hook must be pure, the rule must change something, a match must be stored and read back,
    and all of :func:`check_game` must hold. ``config`` is a config or a strategy, to which the
    rule is added. By default every option varies, so the rule also meets jokers and our other
    rules.

    Each hook is also asked about up to 100,000 made-up positions. One that is idle beside others
    gets a warning, since an option may have turned it off. An ``allows`` that lets through over two
    thirds of the illegal answers fails: it was most likely meant as a ``refuses``.
    """
    game = _game_of(rule)
    alone = game.Config(house_rules=[rule])
    (rule,) = alone.house_rules  # Its fields may have been converted.
    with explained(lambda: f"The rule is {rule!r}."):
        _check_stored(rule, Record.start(game, alone, seed=0))
    source = configs(game) if config is None else as_strategy(config)
    with_rule = st.builds(_with_rule, source, st.just(rule), st.just(game))
    for_each_setup(game, with_rule, matches, lambda setup: _check_hooks(rule, setup))
    tried: list[Any] = []
    for_each_setup(game, with_rule, _CONFIGS, lambda setup: tried.append(setup.config))
    _check_acts(rule, game, tried)
    check_game(game, with_rule, matches=matches)


def _game_of(rule: object) -> Any:
    cls = rule if isinstance(rule, type) else type(rule)
    for game in OUR_GAMES:
        if issubclass(cls, getattr(getattr(game, "rules", None), "Rule", ())):
            return game
    raise ConfigError(f"rule takes a value of a game's rules.Rule, not {shown(rule)}.")


def _with_rule(config: Any, rule: HouseRule, game: Any) -> Any:
    if not isinstance(config, game.Config):
        raise ConfigError(
            f"config takes a {game.name}.Config, as its rule does, not {shown(config)}."
        )
    if rule in config.house_rules:
        return config
    return attrs.evolve(config, house_rules=(*config.house_rules, rule))


@attrs.frozen
class _Question:
    hook: str
    arguments: tuple[object, ...]

    def answer_of(self, rule: HouseRule) -> object:
        answer = getattr(rule, self.hook)(*self.arguments)
        return tuple(yielded(answer)) if isinstance(answer, Iterator | list) else answer

    def __str__(self) -> str:
        return f"{self.hook}({', '.join(map(repr, self.arguments))})"


def _check_hooks(rule: HouseRule, setup: Setup) -> None:
    """The engines keep a hook's first answer, so no match would show that a second one differs."""
    answers: list[tuple[_Question, object]] = []
    witness = _witness(rule, setup.game, answers)
    rules = [witness if each == rule else each for each in setup.config.house_rules]
    played_out(attrs.evolve(setup, config=attrs.evolve(setup.config, house_rules=rules)), setup)
    random.Random(setup.choices).shuffle(answers)
    with explained(lambda: setup.explain([])):
        for question, first in answers:
            _ask_again(rule, question, first)


def _witness(rule: HouseRule, game: Any, answers: list[tuple[_Question, object]]) -> HouseRule:
    """A rule that answers as ``rule`` does, and notes it."""

    def noting(hook: str) -> Callable[..., object]:
        def answer(self: object, *arguments: object) -> object:
            question = _Question(hook, arguments)
            answers.append((question, question.answer_of(rule)))
            return answers[-1][1]

        return answer

    base, members = game.rules.Rule, {}
    for name, default in vars(base).items():
        if not name.startswith("_") and getattr(type(rule), name) is not default:
            members[name] = noting(name) if inspect.isfunction(default) else getattr(rule, name)
    witness: HouseRule = attrs.frozen(type(type(rule).__name__, (base,), members))()
    return witness


def _ask_again(rule: HouseRule, question: _Question, first: object) -> None:
    with Asking(rule, question.hook):
        again = [question.answer_of(rule) for _ in range(2)]
    require(
        again == [first, first],
        f"A hook must be pure, but {question.hook}() of {rule_name(rule)} gave different answers "
        "to one question. It may read only its arguments and the rule's fields.",
        lambda: f"{first!r}, then {again[0]!r}, then {again[1]!r}, for {question}",
    )


def _check_acts(rule: HouseRule, game: Any, tried: list[Any]) -> None:
    """A few matches may never meet a rare rule, so the hooks are asked about made-up positions."""
    name, base = rule_name(rule), game.rules.Rule
    hooks = [
        hook
        for hook, default in inspect.getmembers(base, inspect.isfunction)
        if not hook.startswith("_") and getattr(type(rule), hook) is not default
    ]
    part = testing_part(game)
    assert part is not None
    idle = [hook for hook in hooks if not any(_acts(rule, hook, part, tried, _MOST_QUESTIONS))]
    causes = part.WHY_A_HOOK_IS_IDLE
    require(idle != hooks, f"{name} changes nothing under any config that was tried. {causes}")
    for hook in idle:
        warnings.warn(f"{hook}() of {name} never changed anything. {causes}", stacklevel=3)
    if "allows" in hooks:
        allowed = sum(_acts(rule, "allows", part, tried, _QUESTIONS_FOR_A_SHARE))
        share = allowed / _QUESTIONS_FOR_A_SHARE
        require(
            share <= _MOST_ALLOWED,
            f"allows() of {name} lets through {share:.0%} of the answers that are otherwise "
            "illegal. True makes a play legal whatever it covers, and False forbids nothing. To "
            "forbid a play, return an IllegalAction from refuses().",
        )


def _acts(
    rule: HouseRule, hook: str, part: TestingPart, tried: list[Any], count: int
) -> Iterator[bool]:
    """For each of ``count`` random questions, whether the hook's answer changes anything."""
    questions = part.questions(hook, tried, random.Random(0))
    for arguments in itertools.islice(questions, count):
        acted = False
        with contextlib.suppress(Exception):  # No match may be able to reach this position.
            acted = part.has_force(_Question(hook, arguments).answer_of(rule))
        yield acted


def _check_stored(rule: HouseRule, record: Record[Any, Any]) -> None:
    rules = [type(rule)]
    require(
        Record.parse(str(record), rules=rules) == record == from_json(to_json(record), rules=rules),
        f"A match that plays by {rule_name(rule)} must be read back as it was stored.",
    )
