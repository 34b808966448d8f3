"""The English that a game's own classes supply: the names and help of its options and rules."""

import dataclasses
from collections.abc import Iterator
from typing import Any

import attrs

from cardrules._core.house_rules import HouseRule, built_in_rules, rule_name, rule_summary
from cardrules._core.printing import name_in_words
from cardrules._storage.option_text import option_types


def declared_texts(game: Any) -> dict[str, str]:
    """So a new option or rule has its English as soon as it is written."""
    texts = {}
    for name in option_types(game.Config):
        texts[f"option.{name}"] = name_in_words(name)
        texts[f"{game.name}.option.{name}.about"] = option_help(game.Config, name)
    for rule in built_in_rules(game.rules.Rule) if hasattr(game, "rules") else ():
        texts |= rule_texts(game, rule)
    return {key: text.replace("{", "{{").replace("}", "}}") for key, text in texts.items()}


def option_help(owner: Any, name: str) -> str:
    """What the field of a config or a rule says under ``help`` in its metadata, if anything."""
    fields = attrs.fields(owner) if attrs.has(owner) else dataclasses.fields(owner)
    return next(str(field.metadata.get("help", "")) for field in fields if field.name == name)


def rule_texts(game: Any, rule: type[HouseRule]) -> Iterator[tuple[str, str]]:
    key = f"{game.name}.rule.{rule_name(rule)}"
    yield key, name_in_words(rule_name(rule))
    yield f"{key}.about", rule_summary(rule)
    for field in option_types(rule):
        yield f"{key}.field.{field}", name_in_words(field)
