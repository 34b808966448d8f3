"""Importing a user's own games and rules, which ``--game`` and ``--house-rules`` name."""

import importlib
import os
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from cardrules import AnyGame, ConfigError, Game
from cardrules._core.errors import shown
from cardrules._core.house_rules import is_rule

HINT = "Name a rule of your own as --house-rules module:Class."

_OWN_RULE = re.compile(
    r"""
      \([^()]*\)  # A rule's parameters may hold a colon too.
    | (?<![^\s,+]) ["']? (?P<module>(?<=["'])[^"']+ | [^\s,+()"'][^\s,()]*) : (?P<name>\w+) ["']?
    """,
    re.VERBOSE,
)


def imported_game(text: str) -> AnyGame:
    """The game that is a module, or is named as ``module:object``. A module may be a file."""
    module, name = found.groups() if (found := re.fullmatch(r"(.+):(\w+)", text)) else (text, "")
    source = _module(module, f"The game {shown(text)}")
    game = getattr(source, name, None) if name else source
    if not isinstance(game, Game):
        raise ConfigError(f"{shown(text)} is not a game: it must meet the protocol cardrules.Game.")
    return game


def imported_rules(text: str) -> tuple[str, list[type[Any]]]:
    """The text with each ``module:Class`` as the class's own name, and those classes."""
    classes = []

    def as_name(found: re.Match[str]) -> str:
        if found["module"] is None:
            return found[0]
        classes.append(_rule(found["module"], found["name"]))
        return classes[-1].__name__

    whole = re.fullmatch(r"(\+?)(.+\.py)(:\w+)(\(.*\))?", text)
    if whole and os.path.isfile(whole[2]):  # One file, whose path may hold spaces or commas.
        rule = _rule(whole[2], whole[3][1:])
        return whole[1] + rule.__name__ + (whole[4] or ""), [rule]
    return _OWN_RULE.sub(as_name, text), classes


def _rule(module: str, name: str) -> type[Any]:
    spec = shown(f"{module}:{name}")
    source = _module(module, f"The rule {spec}")
    if not hasattr(source, name):
        raise ConfigError(f"The rule {spec} cannot be loaded. {module} has no class {name}.")
    found: type[Any] = getattr(source, name)
    if not is_rule(found):
        raise ConfigError(f"{spec} is not a rule: it must be a subclass of the game's rules.Rule.")
    return found


def _module(module: str, what: str) -> ModuleType:
    file = Path(module).expanduser() if module.endswith(".py") else None
    if file and not os.path.isfile(file):
        raise ConfigError(f"{what} cannot be loaded. There is no such file.")
    # The arena's workers inherit the path, and find the class again by its module's name.
    if (folder := str(file.absolute().parent) if file else os.getcwd()) not in sys.path:
        sys.path.insert(0, folder)
    try:
        source = importlib.import_module(file.stem if file else module)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise ConfigError(f"{what} cannot be loaded. {cause}") from None
    if file and not _is_from(source, file):
        raise ConfigError(f"Another module is called {file.stem} too. Rename {file}.")
    return source


def _is_from(module: ModuleType, file: Path) -> bool:
    origin = getattr(module, "__file__", None)
    return origin is not None and file.samefile(origin)
