"""Changing a config from text, as a chat command or a flag would."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from cardrules._core.errors import ConfigError, shown
from cardrules._core.house_rules import HouseRule
from cardrules._core.option_text import nearest, option_text, read_option
from cardrules._core.printing import unaccented
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import wrong_type
from cardrules._core.stored_rules import given_rules
from cardrules.lobby import _options as listed
from cardrules.lobby._fields import changed, check_config, rules_field
from cardrules.lobby._words import Words
from cardrules.messages import ENGLISH, Language

C = TypeVar("C")

_LONGEST_TEXT = 100_000
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]{1,2}")
"""As in 7,5. With three digits after it, a comma may as well mark the thousands."""


def preset(game: AnyGame, name: str, *, language: Language = ENGLISH) -> Any:
    """The config of the preset with this name or label, or a :class:`~cardrules.ConfigError`."""
    presets = listed.presets(game, language=language)
    if not presets:
        raise ConfigError(f"There is no preset {shown(name)}: {game.name} has none.")
    return _named("preset", name, presets).config


def set_option(
    game: AnyGame,
    config: C,
    name: str,
    text: str,
    *,
    rules: Iterable[type[HouseRule]] = (),
    language: Language = ENGLISH,
) -> C:
    """A copy of the config with one option or rule set, or a :class:`~cardrules.ConfigError`.

    ``name`` is a name or a label, in any case. An option takes its value as a record writes it,
    or a choice's label. A rule takes ``on``, ``off`` or its parameters, such as ``rank=7``. The
    option that holds the rules takes a whole list, or after ``+`` some more. ``rules`` holds the
    classes of your own that may be named.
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
    settable = [
        *listed.options(game, language=language),
        *listed.rules(game, rules=known, language=language),
    ]
    for name, text in texts.items():
        found = _named("option or rule" if field else "option", name, settable)
        if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
            raise ConfigError(f"{found.name} takes a line of text, not {shown(text)}.")
        text = text.strip()
        if isinstance(found, listed.Rule):
            values[field] = in_force = _switched(found, text, in_force, field, words)
        elif found.name == field:
            named = read_option(game.Config, field, text.removeprefix("+"), known)
            values[field] = in_force = (*(in_force if text.startswith("+") else ()), *named)
        else:
            text = _as_recorded(text, found, game.Config, words)
            values[found.name] = read_option(game.Config, found.name, text, known)
    return changed(config, values)


def _switched(
    rule: listed.Rule, text: str, in_force: tuple[HouseRule, ...], field: str, words: Words
) -> tuple[HouseRule, ...]:
    """The rules with this one off, or on. New parameters keep the rule's place in the order."""
    others = tuple(each for each in in_force if type(each) is not rule.rule_class)
    said = _letters(text)
    if said in ("off", "no", "false", _letters(words.language.text("label.no"))):
        return others
    if said in ("", "on", "yes", "true", _letters(words.language.text("label.yes"))):
        if others != in_force:
            return in_force
        text = ""
    if text.partition("(")[0] == rule.name:  # As a Setting's text has it.
        text = text.removeprefix(rule.name)
    if not (text.startswith("(") and text.endswith(")")):
        text = f"({text})"
    named = read_option(words.game.Config, field, rule.name + text, [rule.rule_class])
    if len(named) > 1:
        raise ConfigError(f"{rule.name} takes on, off or its parameters, not {shown(text)}.")
    place = next((n for n, each in enumerate(in_force) if each not in others), len(others))
    return (*others[:place], *named, *others[place:])


def _as_recorded(text: str, option: listed.Option, owner: type, words: Words) -> str:
    """The text with each label that it is, or that it lists with commas, as a record has it."""
    if option.type == "number" and not option.is_list and _DECIMAL_COMMA.fullmatch(text):
        return text.replace(",", ".")
    spellings = {_letters(choice.label): choice.text for choice in option.choices}
    if option.is_optional:
        spellings[_letters(words.value(owner, option.name, None))] = option_text(None)
    elif option.is_list:
        spellings[_letters(words.value(owner, option.name, ()))] = option_text(())
    items = [text] if _letters(text) in spellings else text.split(",")
    # A hyphen before a number is its sign, which _letters would drop.
    return ",".join(
        item if item.strip().startswith("-") else spellings.get(_letters(item), item)
        for item in items
    )


def _named(what: str, name: str, among: Iterable[Any]) -> Any:
    by_name = {each.name: each for each in among}
    spellings = {_letters(each.label.partition("(")[0]): each for each in by_name.values()}
    spellings |= {_letters(each.label): each for each in by_name.values()}
    spellings |= {_letters(each.name): each for each in by_name.values()}
    if not isinstance(name, str) or _letters(name) not in spellings:
        raise ConfigError(f"There is no {what} {shown(name)}. {nearest(str(name), by_name)}")
    return spellings[_letters(name)]


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]", "", unaccented(text).casefold())
