"""Telling a title above a record's header from an option that was typed loosely."""

import contextlib
import difflib
import re
from collections.abc import Callable, Collection, Iterator

from cardrules._core.cards import Card
from cardrules._core.errors import FormatError

_LONGEST_KEY = 5
"""In words."""
_WORD = re.compile(r"[^\W_]+")
_FILLER = re.compile(r"^(?:[\s\"'“”*`|,;:=>→–—]|-(?![0-9])|(?:is|are|to)\s)+|[\s\"'“”*`|,;.!]+$")
_COUNT_FIRST = re.compile(r"\W*([0-9]+|no|without)[\s-]+([^\W\d][\w -]*)\W*")
_SET_WITHIN = re.compile(r"[\"'”*`]*\s*[:=]\s*([^\s,;)]+)")


def close_key(text: str, keys: Collection[str]) -> str | None:
    """The key that ``text`` is, or is a slip of the pen for."""
    cutoff = 0.85 if len(text) > 10 else 0.75
    return next(iter(difflib.get_close_matches(text[:100], keys, n=1, cutoff=cutoff)), None)


def option_in(title: str, keys: Collection[str], differs: Callable[[str, str], bool]) -> str | None:
    """The key that a line seems meant to set, so that skipping it could change the match.

    ``differs(key, text)`` says whether the text spells a value, and not the header's own.
    """
    title, keys = title[:1000].lower(), [key for key in keys if key != "game"]
    for key, rest in _leading_keys(title, keys):
        is_value = len(rest.split()) == 1 or "_" in rest or (key == "deal" and _has_cards(rest))
        if is_value or differs(key, rest or "true"):
            return key
    return next((key for key, value in _other_settings(title, keys) if differs(key, value)), None)


def _leading_keys(title: str, keys: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each key that the first words come close to, the longest first, with what follows it."""
    words = list(_WORD.finditer(title))
    if words and words[0][0].isdigit():
        del words[0]
    for count in range(min(len(words), _LONGEST_KEY), 0, -1):
        alike = [key for key in keys if key.count("_") == count - 1 or count == 1]
        if key := close_key("_".join(word[0] for word in words[:count]), alike):
            yield key, _FILLER.sub("", title[words[count - 1].end() :])


def _other_settings(title: str, keys: Collection[str]) -> Iterator[tuple[str, str]]:
    """``3 players``, ``no revolution``, and ``rounds: 1`` in the middle of a line."""
    if (found := _COUNT_FIRST.fullmatch(title)) and (key := close_key(found[2], keys)):
        yield key, found[1] if found[1].isdigit() else "false"
    for key in keys:
        for named in re.finditer(rf"\b{re.escape(key).replace('_', '[ _-]')}\b", title):
            if value := _SET_WITHIN.match(title, named.end()):
                yield key, value[1]


def _has_cards(text: str) -> bool:
    count = 0
    for word in re.split(r"[\s,|]+", text):
        with contextlib.suppress(FormatError):
            count += bool(Card.parse(word))
    return count > 1
