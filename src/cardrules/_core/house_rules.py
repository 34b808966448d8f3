"""What the games' house rules have in common: a name, a description, and how a fault is told."""

import inspect
import re
import sys
from collections.abc import Generator, Iterable, Iterator
from typing import TypeVar, cast

from cardrules._core.errors import RuleError, shown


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
