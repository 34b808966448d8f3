"""What the games' house rules have in common: how they are named, asked and found by name."""

import inspect
import re
import sys
from collections.abc import Collection, Generator, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar, cast

from cardrules._core.errors import ConfigError, Fault, RuleError, nearest, shown
from cardrules._core.refusals import wrong_type


class HouseRule:
    """The base of each game's ``rules.Rule``."""

    __slots__ = ()


R = TypeVar("R", bound=HouseRule)
T = TypeVar("T")


def snake_case(name: str) -> str:
    """``rank_closes`` for ``RankCloses``."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def rule_name(rule: HouseRule | type[HouseRule]) -> str:
    """How records, JSON, events and the command line name a rule."""
    return snake_case((rule if isinstance(rule, type) else type(rule)).__name__)


def rule_summary(rule: HouseRule | type[HouseRule]) -> str:
    """The first line of the class's own docstring, or else its name in words."""
    own = (rule if isinstance(rule, type) else type(rule)).__doc__
    lines = inspect.cleandoc(own or "").splitlines()
    return lines[0] if lines else rule_name(rule).replace("_", " ").capitalize() + "."


def built_in_rules(base: type[R]) -> tuple[type[R], ...]:
    """The rules that the package of ``base`` exports beside it, such as ``president.rules``."""
    package = sys.modules[base.__module__.partition("._")[0]]
    exported = [getattr(package, name) for name in getattr(package, "__all__", ())]
    return tuple(each for each in exported if isinstance(each, type) and base in each.__mro__[1:])


def yielded(answer: Iterable[T]) -> Iterator[T]:
    """A hook's items. Python drops what a generator returns, so that is reported as a fault."""
    returned = yield from cast("Generator[T, None, object]", answer)
    if returned:
        raise TypeError(f"A hook that yields cannot also return {shown(returned)}. Yield it too.")


class Asking:
    """Wraps the call of a hook, and the check of its answer, so that a fault names the rule."""

    __slots__ = ("_hook", "_rule")

    def __init__(self, rule: HouseRule, hook: str) -> None:
        self._rule, self._hook = rule, hook

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception):
            fault = f"The rule {rule_name(self._rule)} failed in {self._hook}()."
            raise RuleError(f"{fault} {type(error).__name__}: {error}") from error


RuleClasses: TypeAlias = tuple[type[HouseRule], ...]

RULES_ADVICE = "Pass the class of a rule of your own in rules=."


class UnknownRule(ConfigError):
    """No class is known by this name. Whoever catches it can say how to supply one."""

    def __init__(self, name: str, known: Collection[str]) -> None:
        super().__init__(f"There is no rule {shown(name)}. {nearest(name, known) if known else ''}")
        self._fault = Fault("no_rule", {"given": shown(name)})

    def for_readers(self) -> str:
        return f"{str(self).strip()} {RULES_ADVICE}"


def is_rule(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, HouseRule)


def given_rules(rules: Iterable[Any]) -> RuleClasses:
    """What a caller passed as ``rules=``. A rule's value stands for its class."""
    if not isinstance(rules, Iterable) or isinstance(rules, str):
        raise wrong_type(rules, "a list of rule classes for rules")
    classes: dict[tuple[type, str], type[HouseRule]] = {}
    for rule in rules:
        cls = type(rule) if isinstance(rule, HouseRule) else rule
        if not is_rule(cls) or cls is HouseRule:
            raise wrong_type(rule, "a subclass of a game's rules.Rule in rules")
        name = stored_name(cls)
        if classes.setdefault((base_of(cls), name), cls) is not cls:
            raise ConfigError(f"rules holds two different classes named {name}.")
    return tuple(classes.values())


def stored_name(cls: type[HouseRule]) -> str:
    """The rule's name, unless it would be read back as another rule."""
    name = rule_name(cls)
    if any(rule_name(ours) == name and ours is not cls for ours in built_in_rules(base_of(cls))):
        raise ConfigError(
            f"{cls.__module__}.{cls.__name__} has the name of the built-in rule {name}, so stored "
            "data could not tell them apart. Rename the class."
        )
    return name


def rules_for(kind: type[HouseRule], given: RuleClasses) -> dict[str, type[HouseRule]]:
    """By name, the classes that a field annotated with ``kind`` may hold."""
    base = base_of(kind)
    classes = (*built_in_rules(base), *given, kind)
    return {rule_name(cls): cls for cls in classes if issubclass(cls, kind) and cls is not base}


def base_of(cls: type[HouseRule]) -> type[HouseRule]:
    """The ``Rule`` of the game that the class is written for."""
    return next(base for base in cls.__mro__ if HouseRule in base.__bases__)


def is_built_in(rule: HouseRule) -> bool:
    return type(rule) in built_in_rules(base_of(type(rule)))
