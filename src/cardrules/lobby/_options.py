"""What there is to choose: a game's options, its rules and its presets."""

import functools
from collections.abc import Callable, Iterable
from typing import Any, final

import attrs

from cardrules._core.annotations import fields_of
from cardrules._core.house_rules import HouseRule
from cardrules._core.printing import name_in_words
from cardrules._core.protocols import AnyGame
from cardrules._storage.option_text import option_text
from cardrules.lobby._fields import TypeName, default_of, holds, rule_classes, values_of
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
