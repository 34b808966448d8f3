"""The words for options, rules and their values. Where a language has none, the class's own do."""

import itertools
from collections.abc import Iterable
from enum import Enum
from typing import Any

import attrs

from cardrules._core.annotations import has_fields
from cardrules._core.cards import Card, Rank
from cardrules._core.house_rules import HouseRule, rule_name, rule_summary
from cardrules._core.printing import name_in_words
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import checked_game
from cardrules._core.wording import wording_of
from cardrules._storage.option_text import option_text
from cardrules.lobby._fields import holds
from cardrules.messages import Language
from cardrules.messages._declared import option_help
from cardrules.messages._language import checked_language


@attrs.frozen
class Words:
    game: AnyGame = attrs.field(converter=checked_game, eq=lambda game: game.name)
    language: Language = attrs.field(converter=checked_language)

    def text(self, key: str, otherwise: str) -> str:
        """The game's own text for the key, or else the one that all games share."""
        for full_key in (f"{self.game.name}.{key}", key):
            if full_key in self.language.texts:
                return self.language.text(full_key)
        return otherwise

    def label(self, owner: type, name: str) -> str:
        return self.text(_key(owner, name), name_in_words(name))

    def explanation(self, owner: type, name: str) -> str:
        return self.text(f"{_key(owner, name)}.about", option_help(owner, name))

    def rule_label(self, rule: type[HouseRule]) -> str:
        return self.text(f"rule.{rule_name(rule)}", name_in_words(rule_name(rule)))

    def rule_explanation(self, rule: type[HouseRule]) -> str:
        return self.text(f"rule.{rule_name(rule)}.about", rule_summary(rule))

    def value(self, owner: type, name: str, value: Any) -> str:
        """A field's value, or one item of it."""
        if value is None:
            held = holds(owner, name)
            is_limit = held.item in (int, float) and not held.is_list
            usual = self.language.text("label.none" if is_limit else "label.empty")
            return self.text(f"{_key(owner, name)}.none", usual)
        if isinstance(value, bool):
            return self.language.text("label.yes" if value else "label.no")
        if isinstance(value, HouseRule):
            return self.rule_label(type(value))
        if isinstance(value, tuple | list | frozenset) and not has_fields(type(value)):
            items = self._items(owner, name, value)
            items = sorted(items) if isinstance(value, frozenset) else items
            return ", ".join(items) or self.language.text("label.empty")
        if isinstance(value, Card | Rank):
            return self.language.text("value", value=value)
        if isinstance(value, Enum):
            told = self.language.text("value", value=value)
            usual = option_text(value).replace("_", " ") if told == str(value) else told
            return self.text(f"{_key(owner, name)}.{option_text(value)}", usual)
        wording = wording_of(self.game)
        if wording and (phrases := wording.told_in_full(value)):
            title, sentences = phrases
            said = [self.language.text(each.key, **each.facts) for each in (title, *sentences)]
            return f"{said[0]} ({' '.join(said[1:])})"
        if type(value) is int:
            return self.text(f"{_key(owner, name)}.{value}", str(value))
        return option_text(value)

    def _items(self, owner: type, name: str, values: Iterable[Any]) -> list[str]:
        """A run of equal values that take sentences to tell is told once, with its count."""
        items, wording = [], wording_of(self.game)
        for item, run in itertools.groupby(values):
            told, count = self.value(owner, name, item), len(list(run))
            if count > 1 and wording and wording.told_in_full(item):
                items.append(self.language.text("label.times", name=told, count=count))
            else:
                items += [told] * count
        return items


def _key(owner: type, name: str) -> str:
    if issubclass(owner, HouseRule):
        return f"rule.{rule_name(owner)}.field.{name}"
    return f"option.{name}"
