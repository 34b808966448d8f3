"""A config in words."""

from typing import Any, final

import attrs

from cardrules._core.house_rules import HouseRule, rule_name
from cardrules._core.protocols import AnyGame
from cardrules._storage.option_text import option_text, option_types
from cardrules.lobby._fields import check_config, default_of, rules_field
from cardrules.lobby._words import Words
from cardrules.messages import ENGLISH, Language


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
