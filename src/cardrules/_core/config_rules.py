"""Which house rules a config takes, and the mistakes in them that it refuses."""

import difflib
import inspect
from collections.abc import Callable, Iterable, Iterator
from types import CodeType
from typing import Any, TypeVar

from cardrules._core.annotations import with_fields_as_annotated
from cardrules._core.dealing import in_order
from cardrules._core.errors import ConfigError, faulty, nearest, shown
from cardrules._core.house_rules import HouseRule, is_built_in, rule_name

R = TypeVar("R", bound=HouseRule)


def checked_rules(rules: Iterable[R], base: type[R]) -> tuple[R, ...]:
    """A config's ``house_rules``: frozen values of ``base``, in order, no two equal."""
    if not in_order(rules):
        raise ConfigError(f"house_rules takes a list of rules, not {shown(rules)}.")
    checked: dict[R, None] = {}
    classes: dict[str, type] = {}
    for given in rules:
        rule = _checked_rule(given, base)
        name = rule_name(rule)
        if rule in checked:
            raise faulty("twice", f"house_rules holds {name} twice.", name=name)
        if classes.setdefault(name, type(rule)) is not type(rule):
            raise ConfigError(f"house_rules holds two different classes named {name}.")
        checked[rule] = None
    return tuple(checked)


def _checked_rule(rule: R, base: type[R]) -> R:
    """The rule as it would be read back from a saved match."""
    if isinstance(rule, type) and issubclass(rule, base):
        raise ConfigError(f"house_rules takes values, not classes. Write {rule.__name__}().")
    if not isinstance(rule, base):
        home = base.__module__.partition("._")[0].removeprefix("cardrules.")
        raise ConfigError(f"house_rules takes values of {home}.Rule, not {shown(rule)}.")
    if is_built_in(rule):
        return rule
    cls = type(rule)
    # A class that only inherits its fields would equal its parent's values, or nothing at all.
    declared = {"__attrs_attrs__", "__dataclass_fields__"} & vars(cls).keys()
    if not declared or cls.__eq__ is object.__eq__ or cls.__hash__ is None:
        raise ConfigError(f"house_rules takes frozen values. Put @attrs.frozen on {cls.__name__}.")
    _check_hooks(cls, base)
    rule = with_fields_as_annotated(rule)
    try:
        hash(rule)
    except TypeError as error:
        raise ConfigError(
            f"house_rules takes frozen values, but a field of {cls.__name__} is an {error}. "
            "Annotate it as a tuple, a frozenset or a Mapping, with the type of its items."
        ) from None
    return rule


def _check_hooks(cls: type, base: type) -> None:
    """Refuse a public method that nothing calls, and that was evidently meant as a hook."""
    hooks = {name: method for name, method in _methods(base) if name[0] != "_"}
    methods = [pair for each in cls.__mro__ if each is not base for pair in _methods(each)]
    called = {name for _, method in methods for name in _names_in(method.__code__)}
    has_hook = any(name in hooks for name, _ in methods)
    for name, method in methods:
        if name[0] == "_" or name in hooks or name in called:
            continue
        is_near = difflib.get_close_matches(name.lower(), hooks, cutoff=0.75)
        if is_near or not has_hook or _parameters(method) in map(_parameters, hooks.values()):
            raise ConfigError(
                f"{cls.__name__}.{name} would do nothing, since {name} is no hook. "
                f"{nearest(name, hooks)} If it is a helper, start its name with an underscore."
            )


def _methods(cls: type) -> Iterator[tuple[str, Any]]:
    for name, member in vars(cls).items():
        if inspect.isfunction(function := inspect.unwrap(member)):
            yield name, function


def _parameters(method: Callable[..., object]) -> list[str]:
    return [name for name in inspect.signature(method).parameters if name != "self"]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
