"""The ``options`` and ``refusals`` directives: a game's two tables, from its code."""

import importlib
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.docutils import SphinxDirective


class GameTable(SphinxDirective):
    required_arguments = 1

    def rows(self, game: Any) -> Iterator[Sequence[str]]:
        """The heads, and then each row, as Markdown."""
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        heads, *rows = self.rows(importlib.import_module(self.arguments[0]))
        lines = [f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows)]
        return self.parse_text_to_nodes("\n".join(lines))


class Options(GameTable):
    def rows(self, game: Any) -> Iterator[Sequence[str]]:
        yield "option", "default", "meaning", "from"
        for field in attrs.fields(game.Config):
            about, default = field.metadata, field.default
            if isinstance(default, tuple):
                shown = ", ".join(f"`{each}`" for each in default)
            else:
                shown = f'`"{default}"`' if isinstance(default, str) else f"`{default}`"
            origin = ", ".join(filter(None, (about["origin"], about["rule"])))
            yield f"`{field.name}`", shown, about["help"], origin


class Refusals(GameTable):
    def rows(self, game: Any) -> Iterator[Sequence[str]]:
        yield "code", "when"
        docs = ModuleAnalyzer.for_module(game.Refusal.__module__).find_attr_docs()
        for code in game.Refusal:
            yield f"`{code}`", " ".join(docs["Refusal", code.name])


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("options", Options)
    app.add_directive("refusals", Refusals)
    return {"parallel_read_safe": True}
