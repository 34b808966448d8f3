"""Splitting an option's text at the marks that lie outside all brackets and quotes."""

import json
import re
from collections.abc import Iterator

from cardrules._core.errors import faulty, shown

_MOST_DEPTH = 8
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "«": "»"}

_ITEM = r"(?:[^\s,;()\[\]{}]++\s*+\(\0*+\)|[^\s,;]++)"
_CALL = re.compile(r"([\w-]++)\s*+(\(\0*+\))?")
_KEYWORD = re.compile(r"(?<![\w-])([^\W\d][\w-]*+)\s*+[=:]")
_PAIR = re.compile(rf"([^:=]++)[:=]\s*+({_ITEM})[\s,;]*+")


def _masked(text: str) -> str:
    """The text with a null in place of each character inside brackets or quotes."""
    mask: list[str] = []
    awaited: list[str] = []
    is_escaped = False
    for char in text:
        depth = len(awaited)
        if awaited and awaited[-1] in _QUOTES.values():
            if char == awaited[-1] and not is_escaped:
                awaited.pop()
            is_escaped = char == "\\" and not is_escaped
        elif closer := _BRACKETS.get(char) or _QUOTES.get(char):
            awaited.append(closer)
        elif char in _BRACKETS.values() and (not awaited or awaited.pop() != char):
            raise faulty("brackets", f"{shown(text)} has a {char} that closes nothing.")
        if len(awaited) > _MOST_DEPTH:
            raise faulty("brackets", f"Brackets may be nested {_MOST_DEPTH} deep at most.")
        mask.append("\0" if depth and awaited else char)
    if awaited:
        raise faulty("brackets", f"{shown(text)} lacks a closing {awaited[-1]}.")
    return "".join(mask)


def _found(pattern: str, text: str) -> list[str]:
    return [text[slice(*found.span())] for found in re.finditer(pattern, _masked(text))]


def items(text: str) -> list[str]:
    """``["a", "b(c=1, d=2)"]`` for ``a, b(c=1, d=2)``."""
    return _found(_ITEM, text)


def unwrapped(text: str) -> str:
    """The text without any one pair of brackets round the whole of it."""
    is_wrapped = text[:1] in _BRACKETS and not _masked(text)[1:-1].strip("\0")
    return text[1:-1].strip() if is_wrapped else text


def unquoted(text: str) -> str:
    """The text without any quotes round the whole of it. Double quotes allow JSON's escapes."""
    if text[:1] not in _QUOTES or _masked(text)[1:-1].strip("\0"):
        return text
    try:
        return str(json.loads(text))
    except ValueError:
        return text[1:-1]


def call(text: str) -> tuple[str, str | None] | None:
    """The name and what its brackets hold, if the text is ``name`` or ``name(...)``."""
    found = _CALL.fullmatch(_masked(text))
    if found is None:
        return None
    return found[1], text[found.start(2) + 1 : -1] if found[2] else None


def arguments(text: str) -> tuple[list[str], list[tuple[str, str]]]:
    """The values without a name, and then those with one: ``7, ranks=8 J``."""
    keywords = list(_KEYWORD.finditer(_masked(text)))
    ends = [*(found.start() for found in keywords), len(text)]
    named = [
        (found[1], text[found.end() : end].strip().rstrip(",;").strip())
        for found, end in zip(keywords, ends[1:], strict=True)
    ]
    unnamed = [each.strip() for each in _found("[^,;]+", text[: ends[0]])]
    return [each for each in unnamed if each], named


def pairs(text: str) -> Iterator[tuple[str, str]]:
    """Each key and value of ``Qc Qd: -50, Kh: -160``."""
    mask, place = _masked(text), 0
    while place < len(text):
        found = _PAIR.match(mask, place)
        if found is None:
            rest = shown(text[place:])
            raise faulty("pairs", f"Write {rest} as key: value.", given=rest)
        yield text[slice(*found.span(1))].strip(), text[slice(*found.span(2))]
        place = found.end()
