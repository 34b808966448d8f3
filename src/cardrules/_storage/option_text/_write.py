"""An option's value as text."""

import contextlib
import itertools
import json
import re
from collections.abc import Iterable, Mapping, Set
from enum import Enum
from typing import Any

from cardrules._core.annotations import fields_of, has_fields, tag_of
from cardrules._core.cards import Card, Rank
from cardrules._core.house_rules import HouseRule

_WORD = re.compile(r"[\w.+-]+")


def option_text(value: object) -> str:
    """``true``, ``2 1``, ``empty`` or ``ten_burns rank_closes(rank=7)``."""
    if isinstance(value, tuple | list) and not has_fields(type(value)):
        texts = (item if type(item) is str else _inner_text(item) for item in value)
        return " ".join(texts) if value else "empty"
    return value if type(value) is str else _inner_text(value)


def _inner_text(value: Any) -> str:
    """As it stands among other values, where a collection needs brackets and odd text quotes."""
    if isinstance(value, Card | Rank):
        return str(value)
    if isinstance(value, Enum):
        return str(value.value)
    if isinstance(value, str):
        is_plain = _WORD.fullmatch(value) and value.lower() != "none"
        return value if is_plain else json.dumps(value, ensure_ascii=False).replace("#", "\\u0023")
    if isinstance(value, Mapping):
        return _pairs_text(value.items())
    if has_fields(type(value)):
        return _call_text(value)
    if isinstance(value, Set):
        return f"[{', '.join(sorted(map(_inner_text, value)))}]"
    if isinstance(value, tuple | list):
        if value and all(type(item) is tuple and len(item) == 2 for item in value):
            return _pairs_text(value)
        return f"[{', '.join(map(_inner_text, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _pairs_text(pairs: Iterable[tuple[Any, Any]]) -> str:
    """Neighbours with one value share it: ``{Qc Qd: -50, Kh: -160}``."""
    entries = [
        f"{' '.join(_inner_text(key) for key, _ in run)}: {text}"
        for text, run in itertools.groupby(pairs, key=lambda pair: _inner_text(pair[1]))
    ]
    return "{" + ", ".join(entries) + "}"


def _call_text(value: Any) -> str:
    """A rule goes by its class's name, and any other value by its own ``name`` if it has one."""
    word, given = tag_of(type(value)), _needed_arguments(value)
    is_rule, name = isinstance(value, HouseRule), given.get("name")
    if not is_rule and isinstance(name, str) and name.isidentifier() and name.islower():
        word = given.pop("name")
    listed = ", ".join(f"{key}={_inner_text(held)}" for key, held in given.items())
    return word if is_rule and not listed else f"{word}({listed})"


def _needed_arguments(value: Any) -> dict[str, Any]:
    """All of them for a user's class, whose defaults may change, and for ours those that differ.

    A default may pass through a converter, so the test is to build the value without it.
    """
    given = {field.argument: getattr(value, field.name) for field in fields_of(type(value))}
    if not type(value).__module__.startswith("cardrules."):
        return given
    for argument in list(given):
        fewer = {key: held for key, held in given.items() if key != argument}
        with contextlib.suppress(Exception):  # The class's own checks may raise anything.
            if type(value)(**fewer) == value:
                given = fewer
    return given
