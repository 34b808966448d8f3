"""Which class a rule's name stands for in stored data: one of ours, or one that a caller gave."""

from collections.abc import Collection, Iterable
from typing import Any, TypeAlias

from cardrules._core.errors import ConfigError, shown
from cardrules._core.house_rules import HouseRule, built_in_rules, rule_name
from cardrules._core.refusals import wrong_type
from cardrules._core.suggestions import nearest

RuleClasses: TypeAlias = tuple[type[HouseRule], ...]

RULES_ADVICE = "Pass the class of a rule of your own in rules=."


class UnknownRule(ConfigError):
    """No class is known by this name. Whoever catches it can say how to supply one."""

    def __init__(self, name: str, known: Collection[str]) -> None:
        super().__init__(f"There is no rule {shown(name)}. {nearest(name, known) if known else ''}")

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
