"""The ``options``, ``presets`` and ``refusals`` directives: a game's tables, from its code."""

import importlib
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
from docutils import nodes
from field_docs import field_doc
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from cardrules import Card, king
from cardrules._storage.option_text import option_text

_ABSENT = "–"


class GameTable(SphinxDirective):
    required_arguments = 1

    def rows(self, game: Any) -> Iterator[Sequence[str]]:
        """The heads, and then each row, as Markdown."""
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        heads, *rows = self.rows(importlib.import_module(self.arguments[0]))
        lines = [f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows)]
        table = self.parse_text_to_nodes("\n".join(lines))
        return [nodes.container("", *table, classes=[f"game-{self.name}"])]


def _default_text(default: object) -> str:
    """As one would pass it. Names in a row have a span each, so that the cell can wrap."""
    if isinstance(default, tuple) and default and isinstance(default[0], str):
        return ", ".join(map(_default_text, default))
    return f'`"{default}"`' if isinstance(default, str | Card) else f"`{default}`"


class Options(GameTable):
    def rows(self, game: Any) -> Iterator[Sequence[str]]:
        yield "option", "default", "meaning", "from"
        for field in attrs.fields(game.Config):
            about = field.metadata
            origin = ", ".join(filter(None, (about["origin"], about["rule"])))
            yield f"`{field.name}`", _default_text(field.default), about["help"], origin


class Presets(GameTable):
    """A column for each preset, and a row for all in which they differ."""

    def rows(self, game: Any) -> Iterator[Sequence[str]]:
        yield "", *(name.replace("_", "\\_<wbr>") for name in game.PRESETS)
        for columns in zip(*map(_settings, game.PRESETS.values()), strict=True):
            for name in dict.fromkeys(name for column in columns for name in column):
                cells = [column.get(name, _ABSENT) for column in columns]
                if len(set(cells)) > 1:
                    yield f"`{name}`", *cells


def _settings(config: Any) -> list[dict[str, str]]:
    """A config's contracts, options and house rules by name, each as a cell's text."""
    options = attrs.asdict(config, recurse=False)
    schedule, rules = options.pop("schedule", ()), options.pop("house_rules")
    return [
        {str(each): _hands_text(each, schedule.count(each)) for each in schedule},
        {name: _option_text(value) for name, value in options.items()},
        {type(rule).__name__: _rule_text(rule) for rule in rules},
    ]


def _hands_text(contract: king.Contract | king.Terms, count: int) -> str:
    hands = "1 hand" if count == 1 else f"{count} hands"
    if contract is king.Contract.FESTA:
        return hands
    terms = king.terms(contract)
    (price,) = {terms.trick, *terms.cards.values(), *terms.tricks.values()} - {0}
    return f"{hands} at {price}"


def _option_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else _ABSENT
    return option_text(value).replace(" ", ", ").replace("_", " ")


def _rule_text(rule: object) -> str:
    """With any parameters that differ from their defaults."""
    parameters = option_text(rule).partition("(")[2].removesuffix(")")
    return f"yes, {parameters.replace('_', ' ').replace('=', ': ')}" if parameters else "yes"


class Refusals(GameTable):
    def rows(self, game: Any) -> Iterator[Sequence[str]]:
        yield "code", "when"
        for code in game.Refusal:
            yield f"`{code}`", (field_doc(game.Refusal, code.name) or "").replace("\n", " ")


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("options", Options)
    app.add_directive("presets", Presets)
    app.add_directive("refusals", Refusals)
    return {"parallel_read_safe": True}
