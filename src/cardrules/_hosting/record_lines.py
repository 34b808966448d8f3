"""A record's lines, without what editors and keyboards add, and the options written in them."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cardrules._core.annotations import fields_of
from cardrules._core.errors import ConfigError, FormatError, nearest, shown
from cardrules._core.house_rules import HouseRule, RuleClasses, given_rules
from cardrules._core.printing import unaccented
from cardrules._core.protocols import AnyGame
from cardrules._storage.games import is_ours
from cardrules._storage.json_text import Misfit, dump_in_line, load
from cardrules._storage.option_text import option_text, option_types, read_option, spelled_out
from cardrules._storage.read import Reader
from cardrules._storage.write import check_storable, write

OWN_KEYS = ("game", "seed", "deal")
PRESET = "preset"
_JSON = "json "
"""Starts a value that plain text cannot spell, such as a name with a ``#`` in it."""

_LIST_MARK = r"(?:[-*+•·–—>]\s*+|[0-9]{1,3}[.)]\s*+)?"
_ENTRY = re.compile(_LIST_MARK + r"([^\W\d][\w\s.-]{0,100}?)\s*+[:=]\s*+(.*)")
_LINE = re.compile(r"([^\r\n\x85\u2028\u2029]*+)(?:\r{0,2}\n|[\r\x85\u2028\u2029]|\Z)")
_UNSEEN = re.compile("[\x1a\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: object) -> FormatError:
        return FormatError(f"Line {self.number}: {cause}")

    def entry(self) -> tuple[str, str]:
        """The key and the value. A line that is not ``key: value`` has the key ``""``.

        A list's bullet or number may come first.
        """
        found = _ENTRY.fullmatch(self.text)
        return (as_key(found[1]), found[2]) if found else ("", "")


def as_key(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").split())


def lines_of(text: str) -> Iterator[Line]:
    """The lines that say something, without their comments."""
    for number, found in enumerate(_LINE.finditer(_UNSEEN.sub("", text)), 1):
        if said := found[1].partition("#")[0].strip():
            yield Line(number, said)


def fits_a_line(text: str) -> bool:
    """Whether ``text`` would be read back as it is."""
    return text.isprintable() and "#" not in text and text == text.strip()


def option_keys(config_type: type) -> dict[str, str]:
    """Each option's name, under its key."""
    keys = {as_key(name): name for name in option_types(config_type)}
    return {f"config.{key}" if key in OWN_KEYS else key: name for key, name in keys.items()}


def presets_of(game: AnyGame) -> Mapping[str, Any]:
    """Those that a ``preset:`` line can name. A game's own option of that name has the key."""
    presets = {} if PRESET in option_keys(game.Config) else getattr(game, "PRESETS", {})
    return {as_key(name): config for name, config in presets.items()}


def preset_options(game: AnyGame, text: str) -> dict[str, Any]:
    """Every option of the preset that ``text`` names."""
    presets = presets_of(game)
    if (name := as_key(unaccented(text))) not in presets:
        raise ConfigError(f"There is no preset {shown(text)}. {nearest(name, presets)}")
    return {option: getattr(presets[name], option) for option in option_types(game.Config)}


def option_lines(config: Any) -> Iterator[str]:
    """Our games' options that are not at their default, and all of a user's, as defaults change."""
    default = type(config)()
    for key, name in option_keys(type(config)).items():
        if getattr(config, name) != getattr(default, name):
            yield f"{key}: {_write_value(config, name)}"
        elif not is_ours(type(config)):
            with contextlib.suppress(TypeError, FormatError):  # Such as a function or infinity.
                yield f"{key}: {_write_value(config, name)}"


def _write_value(config: Any, name: str) -> str:
    """Plain text if it reads back as the same value, and otherwise JSON."""
    value = getattr(config, name)
    rules = given_rules(_rules_in(value))
    with contextlib.suppress(ValueError):
        text = option_text(value)
        if fits_a_line(text) and read_value(type(config), name, text, rules) == value:
            return text
    check_storable(type(config))
    return _JSON + dump_in_line(write(value))


def _rules_in(value: object) -> Iterator[HouseRule]:
    if isinstance(value, HouseRule):
        yield value
        value = tuple(getattr(value, field.name) for field in fields_of(type(value)))
    if isinstance(value, tuple):
        for item in value:
            yield from _rules_in(item)


def read_value(
    config_type: type, name: str, text: str, rules: RuleClasses, old: object = None
) -> Any:
    """``old`` is the preset's value, if this line amends one."""
    if not text.startswith(_JSON):
        return read_option(config_type, name, spelled_out(text, old), rules)
    check_storable(config_type)
    try:
        data = load(text.removeprefix(_JSON))
        return Reader(rules).read(data, option_types(config_type)[name])
    except (FormatError, Misfit) as error:
        raise ConfigError(f"{name} cannot be read from its JSON. {error}") from None
