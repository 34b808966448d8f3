"""Telling a title above a record's header from an option that was typed loosely."""

import contextlib
import difflib
import re
import typing
from collections.abc import Callable, Collection, Iterator, Sequence

from cardrules._core.cards import Card
from cardrules._core.errors import ConfigError, FormatError, nearest, shown
from cardrules._core.house_rules import RuleClasses, is_rule, rule_name, rules_for
from cardrules._core.options import whole_in
from cardrules._hosting import record_start
from cardrules._hosting.record_lines import (
    OWN_KEYS,
    PRESET,
    Line,
    as_key,
    option_keys,
    presets_of,
    read_value,
)
from cardrules._hosting.record_start import Header
from cardrules._storage.games import storage_of
from cardrules._storage.option_text import option_types

IF_A_TITLE = "If the line is a title, put # before it."
GOES_BELOW = "{} goes below the game: line."
_OPTION_VALUE = re.compile(r"true|false|yes|no|on|off|none|[-+]?[0-9]+", re.IGNORECASE)
_LONGEST_KEY = 5
"""In words."""
_LONGEST_SLIP = 5
"""The most letters that a slip leaves off. So ``President`` is a title, not ``president_falls``."""
_WORD = re.compile(r"[^\W_]+")
_FILLER = re.compile(r"^(?:[\s\"'“”*`|,;:=>→–—]|-(?![0-9])|(?:is|are|to)\s)+|[\s\"'“”*`|,;.!]+$")
_VALUE_FIRST = re.compile(r"\W*(\w+)[\s-]+([^\W\d][\w -]*)\W*")
_FLAG_WORDS = {"with": "true", "without": "false"}
_PART_MARK = re.compile(r"[:=,;.+&()]|\s-\s|\b(?:and|with|on|rules?|preset|contract)\b")
_SET_WITHIN = re.compile(r"[\"'”*`]*\s*[:=]\s*([^\s,;)]+)")


def check_title(line: Line, header: Header, rules: RuleClasses) -> None:
    """Refuse a line above the header that seems meant to set an option."""
    names = option_keys(header.game.Config)
    keys = [*OWN_KEYS, *names]

    def differs(key: str, text: str) -> bool:
        if key not in names:
            return key == "seed" and whole_in(text) not in (None, header.seed or 0)
        try:
            value = read_value(header.game.Config, names[key], text, rules)
        except ConfigError:
            return False
        return type(value) is not str and bool(value != getattr(header.config, names[key]))

    key, value = line.entry()
    is_hands = key == record_start.POSITION and "|" in value
    if key in record_start.start_keys(header.game) and (is_hands or header.start is not None):
        raise line.error(f"{GOES_BELOW.format(key)} {IF_A_TITLE}")
    if key and key != "game" and (_OPTION_VALUE.fullmatch(value) or close_key(key, keys)):
        raise line.error(f"{no_option(key, keys)} {IF_A_TITLE}")
    if meant := option_in(line.text, keys, differs):
        raise line.error(f"{how_to_write(meant, line)} {IF_A_TITLE}")
    if advice := _position_advice(line, header) or _name_advice(line, header, rules):
        raise line.error(f"{advice} {IF_A_TITLE}")


def _position_advice(title: Line, header: Header) -> str | None:
    """How to write a title such as ``Leader 2``, which seems meant as a line of a position."""
    names = record_start.start_keys(header.game)
    for key, rest in _leading_keys(title.text[:1000].lower(), names):
        value = record_start.reads_as(header.game, names[key], rest)
        is_note = key == "scores" or (type(value) is str and "|" not in rest)
        if value is not None and (header.start is not None or not is_note):
            return f"This looks like a line of a position. Write it below game:, as '{key}: value'."
    return None


def _name_advice(title: Line, header: Header, rules: RuleClasses) -> str | None:
    """How to write a title that names a preset, a rule or a contract which the header does not."""
    game, config, key = header.game, header.config, title.entry()[0]
    advice = {
        name: f"Write it as '{PRESET}: {name}'."
        for name, preset in presets_of(game).items()
        if preset not in (config, game.Config())
    }
    if part := storage_of(game):
        advice |= part.unplayed_names(header.start or game.new_game(config, seed=0))
    in_force: list[str] = []
    has_parameters = re.search(r"[(=0-9]", title.text)
    for option, kind in option_types(game.Config).items():
        for base in filter(is_rule, typing.get_args(kind)):
            in_force += map(rule_name, getattr(config, option))
            advice |= {
                name: f"Write it as '{option}: {name}', with any parameters in brackets."
                for name in rules_for(base, rules)
                if name not in in_force or name == key or has_parameters
            }
    if name := _name_in(title.text, advice):
        return f"This names {name}, but would be skipped as a title. {advice[name]}"
    if key in ("rule", "rules") and not _name_in(title.text, [*in_force, *presets_of(game)]):
        return no_option(key, list(option_keys(game.Config)))
    return None


def no_option(key: str, keys: Sequence[str]) -> str:
    return f"There is no option {shown(key)}. {nearest(key, keys)}"


def how_to_write(key: str, line: Line) -> str:
    if as_key(line.text).startswith(f"{key}_"):
        return f"Write a colon after {key}."
    return f"This looks like an option. Did you mean {key}? Write it as '{key}: value'."


def close_key(text: str, keys: Collection[str]) -> str | None:
    """The key that ``text`` is, or is a slip of the pen for."""
    cutoff = 0.85 if len(text) > 10 else 0.75
    alike = [
        key
        for key in keys
        if not key.startswith(f"{text}_") or len(key) - len(text) <= _LONGEST_SLIP
    ]
    return next(iter(difflib.get_close_matches(text[:100], alike, n=1, cutoff=cutoff)), None)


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


def _name_in(title: str, names: Collection[str]) -> str | None:
    """The name that a line holds as code spells it, or in any spelling as a whole part of it.

    ``Rules: suit lock`` and ``Friday suit_lock`` hold one. ``The suit lock debate`` does not.
    """
    title = title[:1000].lower()
    parts = {"".join(_WORD.findall(part)) for part in (title, *_PART_MARK.split(title))}
    in_code = {word for word in re.findall(r"\w+", title) if "_" in word}
    return next((name for name in names if name in in_code or name.replace("_", "") in parts), None)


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
    """``3 players``, ``no revolution``, ``quick mode``, and ``rounds: 1`` in mid-line."""
    if (found := _VALUE_FIRST.fullmatch(title)) and (key := close_key(found[2], keys)):
        yield key, _FLAG_WORDS.get(found[1], found[1])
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
