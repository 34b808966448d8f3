"""What there is to choose, as a game's options, rules and presets, and a config in words."""

import functools
from collections.abc import Callable, Iterable
from typing import Any, final

import attrs

from cardrules._core.annotations import fields_of
from cardrules._core.house_rules import HouseRule, rule_name
from cardrules._core.printing import name_in_words
from cardrules._core.protocols import AnyGame
from cardrules._storage.option_text import option_text, option_types
from cardrules.lobby._fields import (
    TypeName,
    check_config,
    default_of,
    holds,
    rule_classes,
    rules_field,
    values_of,
)
from cardrules.lobby._words import Words
from cardrules.messages import ENGLISH, Language


@final
@attrs.frozen
class Choice:
    """One value of an option."""

    value: Any
    text: str
    """What :func:`set_option` and a record take for it."""
    label: str
    """What a player reads."""


@final
@attrs.frozen(kw_only=True)
class Option:
    """A field of a game's config, or a parameter of a rule."""

    name: str
    label: str
    explanation: str
    """One line. Empty where neither the language nor the field's ``help`` metadata has one."""
    type: TypeName
    """``flag``, ``integer``, ``number``, ``choice``, ``card``, ``rank``, ``rule`` or ``text``."""
    is_list: bool
    """Whether it holds several values of that type."""
    is_optional: bool
    """Whether it also takes ``none``."""
    default: Choice | None
    """``None`` only for a rule's parameter that must be given."""
    choices: tuple[Choice, ...]
    """All that a value, or a list's item, may be. Empty for rules, and where there are many."""


@final
@attrs.frozen(kw_only=True)
class Rule:
    """A house rule that a table may turn on."""

    name: str
    label: str
    explanation: str
    """One line. Where the language has none, the first line of the class's docstring."""
    rule_class: type[Any]
    parameters: tuple[Option, ...]


@final
@attrs.frozen(kw_only=True)
class Preset:
    """A whole config with a name."""

    name: str
    label: str
    explanation: str
    config: Any


def options(game: AnyGame, *, language: Language = ENGLISH) -> tuple[Option, ...]:
    """Each field of the game's config, in order."""
    words = Words(game, language)
    return _options_of(game.Config, words)


def rules(
    game: AnyGame, *, rules: Iterable[type[HouseRule]] = (), language: Language = ENGLISH
) -> tuple[Rule, ...]:
    """Our house rules for the game, and then those of ``rules`` that are written for it."""
    words = Words(game, language)
    return tuple(
        Rule(
            name=name,
            label=words.rule_label(rule),
            explanation=words.rule_explanation(rule),
            rule_class=rule,
            parameters=_options_of(rule, words),
        )
        for name, rule in rule_classes(game, rules).items()
    )


def presets(game: AnyGame, *, language: Language = ENGLISH) -> tuple[Preset, ...]:
    """The configs in the game's ``PRESETS``. Empty for a game that has none."""
    words = Words(game, language)
    return tuple(
        Preset(
            name=name,
            label=words.text(f"preset.{name}", name_in_words(name)),
            explanation=words.text(f"preset.{name}.about", ""),
            config=config,
        )
        for name, config in getattr(game, "PRESETS", {}).items()
    )


def _list_options(owner: type, words: Words) -> tuple[Option, ...]:
    return tuple(_option(owner, field.name, field.required, words) for field in fields_of(owner))


_options_of: Callable[[Any, Words], tuple[Option, ...]] = functools.lru_cache(256)(_list_options)


def _option(owner: type, name: str, is_required: bool, words: Words) -> Option:
    def choice(value: Any) -> Choice:
        return Choice(value, option_text(value), words.value(owner, name, value))

    held, values = holds(owner, name), values_of(owner, name)
    if values and held.is_optional and not held.is_list:
        values += (None,)
    return Option(
        name=name,
        label=words.label(owner, name),
        explanation=words.explanation(owner, name),
        type=held.type_name,
        is_list=held.is_list,
        is_optional=held.is_optional,
        default=None if is_required else choice(default_of(owner, name)),
        choices=tuple(map(choice, values)),
    )


@final
@attrs.frozen(kw_only=True)
class Setting:
    """One option of a config, or one of its house rules. ``str(setting)`` is a line to show."""

    name: str
    """A second rule of one class has a number, as in ``rank_closes#2``."""
    label: str
    value: str
    """In words. For a rule, its parameters, and so empty if it has none."""
    text: str
    """The value or the rule as a record writes it, such as ``none`` or ``rank_closes(rank=7)``."""
    explanation: str
    is_default: bool
    is_rule: bool
    parameters: tuple["Setting", ...] = ()
    """A rule's parameters, each with its own value and text, to fill a form."""
    _line: str = attrs.field(repr=False)

    def __str__(self) -> str:
        return self._line


def describe(
    game: AnyGame, config: object, *, defaults: bool = False, language: Language = ENGLISH
) -> tuple[Setting, ...]:
    """Each option that is not at its default, and then each house rule.

    With ``defaults``, the other options too.
    """
    check_config(game, config)
    words, field = Words(game, language), rules_field(game)
    settings = [_of_option(config, name, words) for name in option_types(game.Config)]
    rules = getattr(config, field) if field else ()
    return (
        *(each for each in settings if each.name != field and (defaults or not each.is_default)),
        *(_of_rule(rule, rules[:place], words) for place, rule in enumerate(rules)),
    )


def _of_option(holder: Any, name: str, words: Words) -> Setting:
    owner, held = type(holder), getattr(holder, name)
    label, value = words.label(owner, name), words.value(owner, name, held)
    return Setting(
        name=name,
        label=label,
        value=value,
        text=option_text(held),
        explanation=words.explanation(owner, name),
        is_default=held == default_of(owner, name),
        is_rule=False,
        line=words.language.text("tell.option", option=label, value=value),
    )


def _of_rule(rule: HouseRule, earlier: tuple[HouseRule, ...], words: Words) -> Setting:
    number = 1 + sum(type(each) is type(rule) for each in earlier)
    label, explanation = words.rule_label(type(rule)), words.rule_explanation(type(rule))
    parameters = tuple(_of_option(rule, name, words) for name in option_types(type(rule)))
    value = "; ".join(map(str, parameters))
    line = words.language.text("tell.option", option=label, value=explanation)
    return Setting(
        name=rule_name(rule) if number == 1 else f"{rule_name(rule)}#{number}",
        label=label,
        value=value,
        text=option_text(rule),
        explanation=explanation,
        is_default=False,
        is_rule=True,
        parameters=parameters,
        line=f"{line} ({value})" if value else line,
    )
