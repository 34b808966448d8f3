"""Changing a config from text, as a chat command or a flag would."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from cardrules._core.errors import ConfigError, faulty, nearest, shown
from cardrules._core.house_rules import HouseRule, given_rules
from cardrules._core.printing import unaccented
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import wrong_type
from cardrules._storage.option_syntax import items
from cardrules._storage.option_text import amended, option_text, read_option
from cardrules.lobby import _options as listed
from cardrules.lobby._errors import OptionError, refused, unknown
from cardrules.lobby._fields import changed, check_config, rules_field
from cardrules.lobby._words import Words
from cardrules.messages import ENGLISH, Language

C = TypeVar("C")

_LONGEST_TEXT = 100_000
_NUMBERED = re.compile(r"(.+)#\s*([1-9][0-9]{0,3})\s*")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]{1,2}")
"""As in 7,5. With three digits after it, a comma may as well mark the thousands."""


def preset(game: AnyGame, name: str, *, language: Language = ENGLISH) -> Any:
    """The config of the preset with this name or label, or an :class:`OptionError`."""
    presets, words = listed.presets(game, language=language), Words(game, language)
    if not presets:
        message = f"There is no preset {shown(name)}: {game.name} has none."
        raise OptionError(message, "preset", unknown("preset", name, (), words))
    return _named("preset", name, presets, words).config


def set_option(
    game: AnyGame,
    config: C,
    name: str,
    text: str,
    *,
    rules: Iterable[type[HouseRule]] = (),
    language: Language = ENGLISH,
) -> C:
    """A copy of the config with one option or rule set, or an :class:`OptionError`.

    ``name`` is a name or a label, in any case. An option takes its value as a record writes it,
    or a choice's label. A rule takes ``on``, ``off`` or its parameters, such as ``rank=7``, and
    keeps those that are not named. ``rank_closes#2`` is a second rule of that class. The option
    that holds the rules takes a whole list, or after ``+`` some more. ``rules`` holds the classes
    of your own that may be named.
    """
    return set_options(game, config, {name: text}, rules=rules, language=language)


def set_options(
    game: AnyGame,
    config: C,
    texts: Mapping[str, str],
    *,
    rules: Iterable[type[HouseRule]] = (),
    language: Language = ENGLISH,
) -> C:
    """As :func:`set_option` for several at once, so that only the final config must be valid."""
    if not isinstance(texts, Mapping):
        raise wrong_type(texts, 'a mapping such as {"players": "5"}')
    check_config(game, config)
    words, field, values = Words(game, language), rules_field(game) or "", {}
    in_force: tuple[HouseRule, ...] = getattr(config, field, ())
    known = given_rules([*given_rules(rules), *in_force])
    offered = listed.rules(game, rules=known, language=language)
    settable = [*listed.options(game, language=language), *offered]
    asked: dict[str, tuple[listed.Option | listed.Rule, str]] = {}
    for name, text in texts.items():
        if numbered := _NUMBERED.fullmatch(str(name)):
            found, number = _named("rule", numbered[1], offered, words), int(numbered[2])
        else:
            what = "option or rule" if field else "option"
            found, number = _named(what, name, settable, words), None
        asked[field if isinstance(found, listed.Rule) else found.name] = found, text
        try:
            line = _checked_line(found.name, text)
            if isinstance(found, listed.Rule):
                values[field] = in_force = _switched(found, number, line, in_force, field, words)
            elif found.name == field:
                named = read_option(game.Config, field, line.removeprefix("+"), known)
                values[field] = in_force = (*(in_force if line.startswith("+") else ()), *named)
            else:
                line = _as_recorded(line, found, game.Config, words)
                values[found.name] = read_option(game.Config, found.name, line, known)
        except ConfigError as error:
            raise refused(error, found, text, words) from error
    try:
        return changed(config, values)
    except ConfigError as error:
        raise refused(error, *asked[_culprit(config, values, error)], words) from error


def _checked_line(name: str, text: str) -> str:
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise faulty("takes", f"{name} takes a line of text, not {shown(text)}.", name, text)
    return text.strip()


def _culprit(config: object, values: Mapping[str, Any], error: ConfigError) -> str:
    """The last of the changed options without which the config would not have this error."""

    def matters(name: str) -> bool:
        try:
            changed(config, {other: values[other] for other in values if other != name})
        except ConfigError as remaining:
            return str(remaining) != str(error)
        return True

    return max(reversed([*values]), key=matters)


def _switched(
    rule: listed.Rule,
    number: int | None,
    text: str,
    in_force: tuple[HouseRule, ...],
    field: str,
    words: Words,
) -> tuple[HouseRule, ...]:
    """The rules with this one off, on, or changed where it stands.

    ``number`` picks one of several of its class. Without it, that is the first, or all for ``off``.
    """
    places = [place for place, each in enumerate(in_force) if type(each) is rule.rule_class]
    meant = places if number is None else places[number - 1 : number]
    said = _letters(text)
    if said in ("off", "no", "false", _letters(words.language.text("label.no"))):
        return tuple(each for place, each in enumerate(in_force) if place not in meant)
    if said in ("on", "yes", "true", _letters(words.language.text("label.yes"))):
        text = ""
    # A Setting's text is the whole rule, in which a parameter that is left out has its default.
    is_whole = text.partition("(")[0] == rule.name
    text = text.removeprefix(rule.name) if is_whole else text
    if not (text.startswith("(") and text.endswith(")")):
        text = f"({text})"
    if len(items(rule.name + text)) > 1:
        raise faulty("brackets", f"{rule.name} takes on, off or its parameters, not {shown(text)}.")
    place = meant[0] if meant else len(in_force)
    if meant and not is_whole:
        new = amended(in_force[place], text[1:-1])
    else:
        (new,) = read_option(words.game.Config, field, rule.name + text, [rule.rule_class])
    return (*in_force[:place], new, *in_force[place + 1 :])


def _as_recorded(text: str, option: listed.Option, owner: type, words: Words) -> str:
    """The text with each label that it is, or that it lists with commas, as a record has it."""
    if option.type == "number" and not option.is_list and _DECIMAL_COMMA.fullmatch(text):
        return text.replace(",", ".")
    spellings = {_letters(c.label): c.text for c in option.choices if c.label != c.text}
    if option.is_optional:
        spellings[_letters(words.value(owner, option.name, None))] = option_text(None)
    elif option.is_list:
        spellings[_letters(words.value(owner, option.name, ()))] = option_text(())
    parts = [text] if _letters(text) in spellings else text.split(",")
    # A hyphen before a number is its sign, which _letters would drop.
    return ",".join(
        item if item.strip().startswith("-") else spellings.get(_letters(item), item)
        for item in parts
    )


def _named(what: str, name: str, among: Iterable[Any], words: Words) -> Any:
    by_name = {each.name: each for each in among}
    spellings = {_letters(each.label.partition("(")[0]): each for each in by_name.values()}
    spellings |= {_letters(each.label): each for each in by_name.values()}
    spellings |= {_letters(each.name): each for each in by_name.values()}
    if not isinstance(name, str) or _letters(name) not in spellings:
        message = f"There is no {what} {shown(name)}. {nearest(str(name), by_name)}"
        text = unknown(what.split()[0], name, by_name.values(), words)
        raise OptionError(message, "preset" if what == "preset" else "", text)
    return spellings[_letters(name)]


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]", "", unaccented(text).casefold())
