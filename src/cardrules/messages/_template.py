"""Texts with placeholders: ``{seat}`` is a fact, and ``{count:card|cards}`` agrees with one.

``{seat:# leads|you=you lead}`` has a form for the seat that is called "You". There, # is the name.
"""

import functools
import re
import string
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from cardrules._core.errors import ConfigError, nearest, shown

_FOR_YOU = "|you="
_MID_SENTENCE = re.compile(r"[^.!?¡¿\s]\s*$")


class Fact(NamedTuple):
    """What a placeholder stands for: its words, and the number that other words agree with."""

    text: str
    number: int = 1
    is_you: bool = False
    """Whether the words are, or begin with, the reader's "You", which is no proper name."""


def one_or_other(number: int) -> int:
    return 0 if number == 1 else 1


@functools.lru_cache(maxsize=4096)
def _parts(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(string.Formatter().parse(template))


def placeholders(template: str) -> list[str]:
    return list(dict.fromkeys(name for _, name, _, _ in _parts(template) if name is not None))


def check(key: str, template: object, allowed: Collection[str] | None) -> None:
    """Refuse a text that could not be filled. ``allowed`` is ``None`` if any name may do."""
    if not isinstance(template, str):
        raise ConfigError(f"{key} takes text, not {shown(template)}.")
    try:
        parts = _parts(template)
    except ValueError:
        raise ConfigError(f"{key} has a lone brace. Write {{{{ or }}}} for a real one.") from None
    for _, name, forms, conversion in parts:
        if name is not None and allowed is not None and name not in allowed:
            advice = nearest(name, allowed) if allowed else "It takes none."
            raise ConfigError(f"{key} has no placeholder {shown(name)}. {advice}")
        if conversion or (forms and ("|" not in forms or "{" in forms)):
            raise ConfigError(f"{key} takes {{{name}}}, or {{{name}:one|many}} for a plural.")


def fill(template: str, facts: Mapping[str, Fact], plural: Callable[[int], int]) -> str:
    text = ""
    for literal, name, forms, _ in _parts(template):
        text += literal
        if name is None:
            continue
        words, number, is_you = facts[name]
        if is_you and _MID_SENTENCE.search(text):
            words = words[:1].lower() + words[1:]
        if forms:
            usual, has_own, own = forms.partition(_FOR_YOU)
            choices = [own] if has_own and is_you and number == 1 else usual.split("|")
            form = choices[min(plural(abs(number)), len(choices) - 1)]
            words = form.replace("#", words) if has_own else form
        text += words
    return text
