"""Any game's options as text, for records, lobbies and the command line.

A config is an attrs class or a dataclass. Its annotations say how each option is read.
"""

import contextlib
import itertools
import json
import re
import types
import typing
from collections.abc import Iterable, Mapping, Set
from enum import Enum
from typing import Any, TypeVar

import attrs

from cardrules._core import annotations
from cardrules._core.cards import Card, Rank, Suit, suit_named, words
from cardrules._core.errors import ConfigError, FormatError, faulty, nearest, shown
from cardrules._core.house_rules import (
    HouseRule,
    RuleClasses,
    UnknownRule,
    given_rules,
    is_rule,
    rule_name,
    rules_for,
)
from cardrules._core.options import whole_in
from cardrules._storage import option_syntax as syntax
from cardrules._storage.games import is_ours

C = TypeVar("C")

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WORD = re.compile(r"[\w.+-]+")
_DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")
_SPLIT_NUMBER = re.compile(
    r"""
    (?<![\d.]) 0\d\d (?!\d)                   # 1,000,000 or 1 000
    | ^ \D? \d{1,3} , \d{3} $                 # 1,500
    | ^ (?=.* \d,\d) .* \d ,?[\s;]++ \D? \d   # 1,500 750 or 1,5; 0,5
    """,
    re.VERBOSE,
)
"""In a list of numbers, a mark that may as well lie inside one number as between two."""
_DASHES = str.maketrans("\u2010\u2011\u2013\u2212", "----")
_NAMES: dict[Any, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    types.NoneType: "none",
    Card: "a card",
    Rank: "a rank",
}


class _Unreadable(Exception):
    """Holds the text that is no value of the type that was tried."""


@annotations.cached
def option_types(config_type: Any) -> Mapping[str, Any]:
    """Each option's annotation, in the order of the fields."""
    return {field.name: field.kind for field in annotations.fields_of(config_type)}


def read_option(
    config_type: type, name: str, text: str, rules: Iterable[type[HouseRule]] = ()
) -> Any:
    """The value that ``text`` spells for one option. The config itself checks its range.

    ``rules`` are the classes that it may name besides ours.
    """
    kinds = option_types(config_type)
    if name not in kinds:
        raise ConfigError(f"There is no option {shown(name)}. {nearest(name, kinds)}")
    return _Reader(given_rules(rules)).field(name, kinds[name], text.strip())


def read_config(
    config_type: type[C], options: Mapping[str, str], rules: Iterable[type[HouseRule]] = ()
) -> C:
    known = given_rules(rules)
    values = {name: read_option(config_type, name, text, known) for name, text in options.items()}
    return config_type(**values)


def amended(rule: HouseRule, text: str) -> Any:
    """The rule with the parameters that ``text`` gives, such as ``rank=7``, and its others kept."""
    kept = {each.argument: getattr(rule, each.name) for each in annotations.fields_of(type(rule))}
    return _Reader(given_rules([rule])).built(type(rule), rule_name(rule), text, {}, kept)


def spelled_out(text: str, old: object) -> str:
    """The text of a list that replaces ``old``, with each bare name of an old item written in full.

    So ``no_queens`` means the hand of that name in the schedule that is being amended.
    """
    named = {
        str(item.name): _inner_text(item)
        for item in (old if isinstance(old, tuple) else ())
        if annotations.has_fields(kind := type(item)) and _is_named(kind) and not is_rule(kind)
    }
    if not named:
        return text
    items = syntax.items(syntax.unwrapped(syntax.unquoted(text.strip())))
    return ", ".join(named[name] if (name := _matching(item, named)) else item for item in items)


def takes(kind: Any) -> str:
    """What an annotation takes as text, in words."""
    kind, *others = annotations.choices(kind)
    if others:
        return " or ".join(map(takes, (kind, *others)))
    if pair := _pair_kinds(kind):
        return f"{{key: value}} with {takes(pair[0])} and {takes(pair[1])}"
    if annotations.collection_of(kind):
        item = annotations.bare(typing.get_args(kind)[0])
        if item in (int, float, Card, Rank):
            return f"a list of {_NAMES[item].removeprefix('a ')}s"
        return f"one or more of {takes(item)}"
    if kind in _NAMES:
        return _NAMES[kind]
    if is_rule(kind):
        return ", ".join(rules_for(kind, ())) or "a rule"
    if annotations.has_fields(kind):
        return f"{'NAME' if _is_named(kind) else annotations.tag_of(kind)}(...)"
    return ", ".join(_spellings(kind)) or "text"


@attrs.frozen
class _Reader:
    rules: RuleClasses
    is_nested: bool = False
    """Inside brackets text may be quoted. An option that is only text is taken as it stands."""

    def field(self, name: str, kind: Any, text: str, owner: str = "") -> Any:
        try:
            return self.read(kind, text)
        except _Unreadable as error:
            whose = f"{owner}'s " if owner else ""
            message = f"{whose}{name} takes {takes(kind)}, not {shown(str(error))}."
            raise faulty("takes", message, name, str(error)) from None

    def read(self, kind: Any, text: str) -> Any:
        faults = []
        for choice in sorted(annotations.choices(kind), key=_precedence):
            try:
                return self._single(choice, text)
            except _Unreadable as fault:
                faults.append(fault)
        raise min(faults, key=lambda fault: len(str(fault)))

    def _single(self, kind: Any, text: str) -> Any:
        if kind is str:
            return syntax.unquoted(text) if self.is_nested else text
        if build := annotations.collection_of(kind):
            is_pairs = _pair_kinds(kind) and (build is dict or text.startswith("{"))
            return build(self._pairs(kind, text).items() if is_pairs else self._items(kind, text))
        if is_rule(kind) or (kind is not Card and annotations.has_fields(kind)):
            return self._object(kind, text)
        return _word(kind, text)

    def _items(self, kind: Any, text: str) -> list[Any]:
        kinds = typing.get_args(kind)
        if str in annotations.choices(kinds[0]) and not self.is_nested:
            texts = words(text)
        else:
            if annotations.bare(kinds[0]) is not str:
                text = syntax.unquoted(text)
            is_one_row = annotations.collection_of(kinds[0]) and not self.is_nested
            listed = text if is_one_row else syntax.unwrapped(text)
            if annotations.bare(kinds[0]) in (int, float) and _SPLIT_NUMBER.search(listed):
                raise faulty(
                    "unclear_numbers",
                    f"It is unclear where each number of {shown(listed)} ends. Put only spaces "
                    "between the numbers and nothing inside them, as in 1000 500.",
                    given=shown(listed),
                )
            texts = syntax.items(listed)
        if annotations.is_fixed_tuple(kind) and len(texts) == len(kinds):
            return list(map(self.read, kinds, texts))
        try:
            return [self.read(kinds[0], item) for item in texts]
        except (_Unreadable, UnknownRule):
            if text.lower() in ("none", "empty"):
                return []
            raise

    def _pairs(self, kind: Any, text: str) -> dict[Any, Any]:
        key_kind, value_kind = _pair_kinds(kind)
        inner, found = _Reader(self.rules, is_nested=True), {}
        for keys, value in syntax.pairs(syntax.unwrapped(text)):
            for key in inner._items(tuple[key_kind, ...], keys):  # type: ignore[valid-type]
                if key in found:
                    message = f"{shown(text)} names {shown(str(key))} twice."
                    raise faulty("twice", message, name=key)
                found[key] = inner.read(value_kind, value)
        return found

    def _object(self, kind: Any, text: str) -> Any:
        word, inside = syntax.call(syntax.unquoted(text)) or (None, None)
        if word is None or (inside is None and not is_rule(kind)):
            raise _Unreadable(text)
        if is_rule(kind):
            known = rules_for(kind, self.rules)
            if (name := _matching(word, known)) is None:
                raise UnknownRule(word, known)
            return self.built(known[name], name, inside or "", {}, {})
        if not _is_named(kind) and not _matching(word, [annotations.tag_of(kind)]):
            raise _Unreadable(text)
        own_name = {"name": word.lower()} if _is_named(kind) else {}
        return self.built(kind, word, inside or "", own_name, {})

    def built(
        self, kind: Any, word: str, text: str, given: dict[str, Any], kept: dict[str, Any]
    ) -> Any:
        """The class, called with the arguments in ``text``, on top of those ``given`` and ``kept``.

        Values without a name fill, in order, the fields that are not ``given``.
        """
        fields = {field.argument: field for field in annotations.fields_of(kind)}
        unnamed, named = syntax.arguments(text)
        free = [argument for argument in fields if argument not in given]
        if len(unnamed) > len(free):
            extra = shown(unnamed[len(free)])
            raise faulty("no_field", f"{word} has no field for {extra}.", given=extra)
        inner, values = _Reader(self.rules, is_nested=True), {}
        for key, value in (*zip(free, unnamed, strict=False), *named):
            if (argument := _matching(key, fields)) is None:
                hint = nearest(key, fields) if fields else "It takes none."
                raise faulty(
                    "no_field", f"{word} has no field {shown(key)}. {hint}", given=shown(key)
                )
            if argument in values:
                raise faulty("twice", f"{word} is given {argument} twice.", name=argument)
            values[argument] = inner.field(argument, fields[argument].kind, value, word)
        values = kept | given | values
        for argument, field in fields.items():
            if field.required and argument not in values:
                message = f"{word} needs a value, as in {word}({argument}=...)."
                raise faulty("missing", message, name=argument)
        try:
            return annotations.class_of(kind)(**values)
        except Exception as error:  # The class's own checks may raise anything.
            raise ConfigError(f"{word}: {error}") from error


def _precedence(kind: Any) -> tuple[bool, bool]:
    """Text fits anything, and a collection reads ``none`` as empty, so those are tried last."""
    return kind is str, annotations.collection_of(kind) is not None


def _pair_kinds(kind: Any) -> tuple[Any, ...]:
    """The types of the keys and the values, for a mapping or a collection of pairs."""
    build, kinds = annotations.collection_of(kind), typing.get_args(kind)
    if build is dict:
        return kinds
    item = annotations.bare(kinds[0]) if build else None
    is_pair = annotations.is_fixed_tuple(item) and len(typing.get_args(item)) == 2
    return typing.get_args(item) if is_pair else ()


def _is_named(kind: Any) -> bool:
    return any(field.argument == "name" for field in annotations.fields_of(kind))


def _matching(word: str, names: Iterable[str]) -> str | None:
    """``rank_closes`` for itself, and for ``RankCloses`` or ``RANK-CLOSES``."""

    def letters(name: str) -> str:
        return re.sub("[_-]", "", name.lower())

    return word if word in names else next((n for n in names if letters(n) == letters(word)), None)


def _spellings(kind: Any) -> dict[str, Any]:
    return {
        str(value.value if isinstance(value, Enum) else value).lower(): value
        for value in annotations.listed_values(kind)
    }


def _word(kind: Any, text: str) -> Any:
    word = text.lower()
    if word not in (spellings := _spellings(kind)):
        word = word.translate(_DASHES)
        if kind is not types.NoneType:
            word = word.strip("\"'“”‘’")
    if kind is types.NoneType and word == "none":
        return None
    if kind is bool and word in _TRUTHS:
        return _TRUTHS[word]
    if kind in (int, float) and (number := whole_in(word)) is not None:
        return number
    if kind is float and len(word) < 100 and _DECIMAL.fullmatch(word):
        return float(word)
    if kind in (Card, Rank):
        with contextlib.suppress(FormatError):
            return kind.parse(word)
    if kind is Suit and (suit := suit_named(word)):
        return suit
    for spelling in (word, word.replace("-", "_")):
        if spelling in spellings:
            return spellings[spelling]
    raise _Unreadable(text)


def option_text(value: object) -> str:
    """``true``, ``2 1``, ``empty`` or ``ten_burns rank_closes(rank=7)``."""
    if isinstance(value, tuple | list) and not annotations.has_fields(type(value)):
        texts = (item if type(item) is str else _inner_text(item) for item in value)
        return " ".join(texts) if value else "empty"
    return value if type(value) is str else _inner_text(value)


def _inner_text(value: Any) -> str:
    """As it stands among other values, where a collection needs brackets and odd text quotes."""
    if isinstance(value, Card | Rank):
        return str(value)
    if isinstance(value, Enum):
        return str(value.value)
    if isinstance(value, str):
        is_plain = _WORD.fullmatch(value) and value.lower() != "none"
        return value if is_plain else json.dumps(value, ensure_ascii=False).replace("#", "\\u0023")
    if isinstance(value, Mapping):
        return _pairs_text(value.items())
    if annotations.has_fields(type(value)):
        return _call_text(value)
    if isinstance(value, Set):
        return f"[{', '.join(sorted(map(_inner_text, value)))}]"
    if isinstance(value, tuple | list):
        if value and all(type(item) is tuple and len(item) == 2 for item in value):
            return _pairs_text(value)
        return f"[{', '.join(map(_inner_text, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _pairs_text(pairs: Iterable[tuple[Any, Any]]) -> str:
    """Neighbours with one value share it: ``{Qc Qd: -50, Kh: -160}``."""
    entries = [
        f"{' '.join(_inner_text(key) for key, _ in run)}: {text}"
        for text, run in itertools.groupby(pairs, key=lambda pair: _inner_text(pair[1]))
    ]
    return "{" + ", ".join(entries) + "}"


def _call_text(value: Any) -> str:
    """A rule goes by its class's name, and any other value by its own ``name`` if it has one."""
    word, given = annotations.tag_of(type(value)), _needed_arguments(value)
    is_rule, name = isinstance(value, HouseRule), given.get("name")
    if not is_rule and isinstance(name, str) and name.isidentifier() and name.islower():
        word = given.pop("name")
    listed = ", ".join(f"{key}={_inner_text(held)}" for key, held in given.items())
    return word if is_rule and not listed else f"{word}({listed})"


def _needed_arguments(value: Any) -> dict[str, Any]:
    """All of them for a user's class, whose defaults may change, and for ours those that differ.

    A default may pass through a converter, so the test is to build the value without it.
    """
    given = {
        field.argument: getattr(value, field.name) for field in annotations.fields_of(type(value))
    }
    if not is_ours(type(value)):
        return given
    for argument in list(given):
        fewer = {key: held for key, held in given.items() if key != argument}
        with contextlib.suppress(Exception):  # The class's own checks may raise anything.
            if type(value)(**fewer) == value:
                given = fewer
    return given
