"""Writes the Python that makes a match."""

import ast
import json
from enum import Enum
from typing import Any

import attrs

from cardrules import Card, lobby


def program(game: Any, preset: str, config: Any, seed: int, own_rule: str) -> str:
    """``own_rule`` is the source of the reader's classes, which ``config`` may hold."""
    base = lobby.preset(game, preset) if preset else game.Config()
    arguments = _changes(config, base, game)
    if not preset:
        made = _call(f"{game.name}.Config", arguments)
    elif arguments:
        made = _call("attrs.evolve", [f'{game.name}.PRESETS["{preset}"]', *arguments])
    else:
        made = f'{game.name}.PRESETS["{preset}"]'
    imports = {"attrs": "import attrs"} if preset and arguments else {}
    imports[game.name] = f"from cardrules import {game.name}"
    head = "\n".join(line for name, line in imports.items() if name not in _imported(own_rule))
    tail = f"config = {made}\nstate = {game.name}.new_game(config, seed={seed})\n"
    return "\n\n".join(filter(None, [own_rule.strip(), head, tail]))


def _imported(source: str) -> set[str]:
    lines = [
        each for each in ast.parse(source).body if isinstance(each, ast.Import | ast.ImportFrom)
    ]
    return {alias.asname or alias.name for line in lines for alias in line.names}


def _call(function: str, arguments: list[str]) -> str:
    lines = "".join(f"    {argument},\n" for argument in arguments)
    return f"{function}(\n{lines})" if lines else f"{function}()"


def _changes(value: Any, base: Any, game: Any) -> list[str]:
    return [
        f"{field.alias}={_written(getattr(value, field.name), game)}"
        for field in attrs.fields(type(value))
        if field.init and getattr(value, field.name) != getattr(base, field.name)
    ]


def _written(value: Any, game: Any) -> str:
    """A value as a person would write it, with text wherever a config takes text."""
    if isinstance(value, Card | Enum | str):
        return json.dumps(str(value), ensure_ascii=False)
    if isinstance(value, tuple):
        items = [_written(item, game) for item in value]
        if len(line := ", ".join(items)) < 30:
            return f"[{line}]"
        return "[\n" + "".join(f"        {item},\n" for item in items) + "    ]"
    kind = type(value)
    if isinstance(value, game.rules.Rule):
        if not kind.__module__.startswith("cardrules."):
            return f"{kind.__name__}()"
        return f"{game.name}.rules.{kind.__name__}({', '.join(_changes(value, kind(), game))})"
    return f"{game.name}.{value!r}" if attrs.has(kind) else repr(value)
