"""The ``playground`` directive, and a run button for each example of ``playground_pages``.

Without npm the manual is built with neither, and the directive says so.
"""

import ast
import doctest
import html
import json
import shutil
import subprocess
from pathlib import Path
from string import Template
from typing import Any

import playground_files
from docutils import nodes
from playground_files import HOME, PROJECT
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from cardrules import king, lobby, president

LEFT_OUT = "This copy of the manual has no playground. Install npm and build it again to get one."

logger = logging.getLogger(__name__)


class Playground(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        if not self.config.playground:
            return [nodes.note("", nodes.paragraph(text=LEFT_OUT))]
        games = {game.name: self.described(game) for game in (president, king)}
        page = Template(self.read(HOME / "page.html")).substitute(games=_attribute(games))
        return [nodes.raw("", page, format="html", script="playground.js")]

    def described(self, game: Any) -> dict[str, object]:
        """What the page offers before Python is loaded. The default rules need no preset's name."""
        presets = {
            "" if each.config == game.Config() else each.name: each.label
            for each in lobby.presets(game)
        }
        rule = self.read(HOME / "first_rules" / f"{game.name}.py")
        return {"label": game.name.capitalize(), "presets": presets, "rule": rule.rstrip()}

    def read(self, path: Path) -> str:
        self.env.note_dependency(str(path))
        return path.read_text(encoding="utf-8")


def _attribute(value: object) -> str:
    return html.escape(json.dumps(value))


def as_script(block: str) -> dict[str, Any]:
    """An example as code to edit. A doctest loses its prompts and its results."""
    if not (examples := doctest.DocTestParser().get_examples(block)):
        return {"source": block.rstrip(), "raises": False}
    source = "".join(each.source for each in examples).rstrip()
    return {"source": source, "raises": any(each.exc_msg for each in examples)}


def extras_used(source: str) -> set[str]:
    """The browser has no extras. Each is named after the module that needs it, as ``fast`` is."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.alias(name=name) | ast.ImportFrom(module=str(name)):
                names.update(name.split("."))
            case ast.Attribute(value=ast.Name(id=name)):
                names.add(name)
    return names & set(PROJECT["optional-dependencies"])


def under_example(block: str) -> nodes.raw:
    """The place for an example's buttons, or else why it has none."""
    example = as_script(block)
    if extras := extras_used(example["source"]):
        why = f"This example needs the “{min(extras)}” extra, so run it on your own computer."
        mark = f'<p class="playground not-runnable"><small>{why}</small></p>'
    else:
        mark = f'<div class="playground runnable" data-example="{_attribute(example)}"></div>'
    return nodes.raw("", mark, format="html", script="examples.js")


def install_runtime(app: Sphinx, config: Config) -> None:
    config.exclude_patterns = [*config.exclude_patterns, HOME.name]
    if not config.playground:
        return
    config.playground = False
    if (npm := shutil.which("npm")) is None:
        logger.info("npm is missing, so the manual is built without its playground.")
        return
    try:
        playground_files.install_pyodide(npm)
    except subprocess.CalledProcessError as error:
        logger.warning("npm failed, so the playground is left out.\n%s", error.stderr)
    else:
        config.playground = True


def mark_examples(app: Sphinx, doctree: nodes.document) -> None:
    if not app.config.playground or app.env.docname not in app.config.playground_pages:
        return
    for block in list(doctree.findall(nodes.literal_block)):
        if block.get("language") in ("python", "pycon"):
            block.parent.insert(block.parent.index(block) + 1, under_example(block.astext()))


def check_pages(app: Sphinx, env: Any) -> None:
    for page in sorted(set(app.config.playground_pages) - env.found_docs):
        logger.warning("playground_pages names %s, which is not a page.", page)


def add_scripts(
    app: Sphinx, page: str, template: str, context: object, doctree: nodes.document | None
) -> None:
    scripts = {node.get("script") for node in doctree.findall(nodes.raw)} if doctree else set()
    for script in sorted(filter(None, scripts)):
        app.add_js_file(f"playground/{script}", type="module")
        app.add_css_file("playground/playground.css")


def write_files(app: Sphinx) -> list[Any]:
    """Hooked to the step that collects extra pages, which only HTML builds have. It adds none."""
    folder = Path(app.outdir, "_static", "playground")
    shutil.rmtree(folder, ignore_errors=True)
    if app.config.playground:
        playground_files.write(folder)
    return []


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("playground", True, "env")
    app.add_config_value("playground_pages", [], "env")
    app.add_directive("playground", Playground)
    app.connect("config-inited", install_runtime)
    app.connect("doctree-read", mark_examples)
    app.connect("env-check-consistency", check_pages)
    app.connect("html-page-context", add_scripts)
    app.connect("html-collect-pages", write_files)
    return {"parallel_read_safe": True}
