"""The ``options`` and ``refusals`` directives: a game's two tables, from its code."""

import importlib
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
from docutils import nodes
from field_docs import field_doc
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from cardrules import Card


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


class Refusals(GameTable):
    def rows(self, game: Any) -> Iterator[Sequence[str]]:
        yield "code", "when"
        for code in game.Refusal:
            yield f"`{code}`", (field_doc(game.Refusal, code.name) or "").replace("\n", " ")


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("options", Options)
    app.add_directive("refusals", Refusals)
    return {"parallel_read_safe": True}
