"""What the games' house rules have in common: a name, a description, and how a fault is told."""

import inspect
import re
import sys
from collections.abc import Iterable
from typing import TypeVar

from cardrules._core.dealing import in_order
from cardrules._core.errors import ConfigError, RuleError, shown
from cardrules._core.suggestions import nearest


class HouseRule:
    """The base of each game's ``rules.Rule``."""

    __slots__ = ()


R = TypeVar("R", bound=HouseRule)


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


def checked_rules(rules: Iterable[R], base: type[R]) -> tuple[R, ...]:
    """A config's ``house_rules``: frozen values of ``base``, in order, no two equal."""
    if not in_order(rules):
        raise ConfigError(f"house_rules takes a list of rules, not {shown(rules)}.")
    checked: dict[R, None] = {}
    classes: dict[str, type] = {}
    for rule in rules:
        _check_rule(rule, base)
        name = rule_name(rule)
        if rule in checked:
            raise ConfigError(f"house_rules holds {name} twice.")
        if classes.setdefault(name, type(rule)) is not type(rule):
            raise ConfigError(f"house_rules holds two different classes named {name}.")
        checked[rule] = None
    return tuple(checked)


def _check_rule(rule: object, base: type[HouseRule]) -> None:
    if isinstance(rule, type) and issubclass(rule, base):
        raise ConfigError(f"house_rules takes values, not classes. Write {rule.__name__}().")
    if not isinstance(rule, base):
        home = base.__module__.partition("._")[0].removeprefix("cardrules.")
        raise ConfigError(f"house_rules takes values of {home}.Rule, not {shown(rule)}.")
    cls = type(rule)
    # A class that only inherits its fields would equal its parent's values, or nothing at all.
    declared = {"__attrs_attrs__", "__dataclass_fields__"} & vars(cls).keys()
    if not declared or cls.__eq__ is object.__eq__ or cls.__hash__ is None:
        raise ConfigError(f"house_rules takes frozen values. Put @attrs.frozen on {cls.__name__}.")
    try:
        hash(rule)
    except TypeError as error:
        raise ConfigError(
            f"house_rules takes frozen values, but a field of {cls.__name__} is an {error}."
        ) from None
    _check_hooks(cls, base)


def _check_hooks(cls: type, base: type) -> None:
    """A rule with methods, none of which is a hook, has misnamed one and would do nothing."""
    hooks = _public_methods(base)
    own = [name for each in cls.__mro__ if each is not base for name in _public_methods(each)]
    if own and set(own).isdisjoint(hooks):
        raise ConfigError(
            f"{cls.__name__} would do nothing, since {own[0]} is no hook. {nearest(own[0], hooks)}"
        )


def _public_methods(cls: type) -> list[str]:
    return [name for name, each in vars(cls).items() if name[0] != "_" and inspect.isfunction(each)]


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
