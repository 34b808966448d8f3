"""The ``public-api`` directive: documents every name in a module's ``__all__``.

Autodoc would show the private modules that define our names, and the constructors of classes that
only the library builds. It also knows nothing of an option's help.

The directive's content may group the names: each paragraph is a heading, and then its names. The
build then warns of any name that is left out.
"""

import functools
import importlib
import inspect
import re
import sys
import types
import typing
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Any

import attrs
from docutils import nodes
from docutils.statemachine import StringList
from field_docs import docs_in, field_doc
from signatures import Scope, scope_in, signature_text, value_text
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.parsing import nested_parse_to_nodes

from cardrules._core.options import OPTIONS_HEADING
from cardrules._storage.games import is_ours

_logger = logging.getLogger(__name__)
_PRIVATE_NAME = re.compile(r"\w\._[A-Za-z]")
_NEVER_BUILT = {"State", "View", "SeatEnv", "BotError"}
"""Only the library makes these, though they have no private field to say so."""


def _directive(
    kind: str, head: str, doc: str | None, members: Iterable[str] = (), **options: str | None
) -> Iterator[str]:
    yield f".. py:{kind}:: {head}"
    if kind in ("attribute", "property", "method"):
        yield "   :no-contents-entry:"
    yield from (f"   :{name}: {value}" for name, value in options.items() if value is not None)
    yield from (f"   {line}" for line in ("", *(doc or "").splitlines(), "", *members))


def _constant(name: str, value: object) -> Iterator[str]:
    homes = [
        home
        for home, module in sorted(sys.modules.items())
        if home.startswith("cardrules") and vars(module).get(name) is value
    ]
    doc = next(filter(None, (docs_in(home).get(name) for home in homes)), None)
    is_union = isinstance(value, types.UnionType)
    members = map(Scope(tuple(homes)).type_text, typing.get_args(value))
    return _directive("data", name, doc, type=" | ".join(members) if is_union else None)


def _constructor(cls: Any) -> str:
    """Empty for a class whose instances come from the library."""
    if issubclass(cls, tuple):
        return signature_text(cls, scope_in(cls, cls))
    owner = next(each for each in cls.__mro__ if "__init__" in vars(each))
    if issubclass(cls, Enum) or typing.Protocol in cls.__bases__ or not is_ours(owner):
        return ""
    fields = attrs.fields(cls) if attrs.has(cls) else ()
    sets_private = any(field.init and field.name.startswith("_") for field in fields)
    if cls.__name__ in _NEVER_BUILT or (sets_private and not hasattr(cls, "__attrs_init__")):
        return ""
    return signature_text(cls.__init__, scope_in(cls, owner))


def _members(cls: type) -> Iterator[str]:
    """The fields first, and then the rest, each in the order of the source."""
    classes = [each for each in reversed(cls.__mro__) if is_ours(each)]
    fields = {name: each for each in classes for name in inspect.get_annotations(each)}
    others = {name: each for each in classes for name in vars(each)}
    for name, owner in (fields | others).items():
        if not name.startswith("_") or name == "__call__":
            yield from _member(cls, name, scope_in(cls, owner), fields.get(name))


def _member(cls: type, name: str, scope: Scope, annotated_in: type | None) -> Iterator[str]:
    value = inspect.getattr_static(cls, name, None)
    if isinstance(value, property | functools.cached_property):
        getter: Any = value.fget if isinstance(value, property) else value.func
        kind = scope.type_text(getter.__annotations__["return"])
        yield from _directive("property", name, inspect.getdoc(value), type=kind)
    elif isinstance(value, types.FunctionType | staticmethod | classmethod):
        method = getattr(cls, name)
        flags = {} if isinstance(value, types.FunctionType) else {type(value).__name__: ""}
        head = name + signature_text(method, scope)
        yield from _directive("method", head, inspect.getdoc(method), (), **flags)
    elif annotated_in:
        kind = scope_in(cls, annotated_in).type_text(inspect.get_annotations(annotated_in)[name])
        yield from _directive("attribute", name, field_doc(cls, name), type=kind)
    elif issubclass(cls, Enum):
        yield from _directive("attribute", name, field_doc(cls, name), value=repr(cls[name].value))
    elif doc := field_doc(cls, name):
        shown = value_text(value)
        yield from _directive("attribute", name, doc, value=None if shown == "..." else shown)


def _entry(name: str, value: Any) -> Iterator[str]:
    if inspect.isclass(value):
        kind = "exception" if issubclass(value, Exception) else "class"
        doc = (inspect.getdoc(value) or "").partition(OPTIONS_HEADING)[0]  # They follow as fields.
        yield from _directive(kind, name + _constructor(value), doc, _members(value))
    elif inspect.isfunction(inspect.unwrap(value)):
        head = name + signature_text(value, Scope((value.__module__,)))
        yield from _directive("function", head, inspect.getdoc(value))
    else:
        yield from _constant(name, value)


class PublicApi(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        module = importlib.import_module(self.arguments[0])
        self.env.note_reread()
        found = self.parsed(_directive("module", module.__name__, inspect.getdoc(module)))
        groups = self.groups(module)
        found += self.parsed(
            f"- **{heading}:** " + ", ".join(f":obj:`{name}`" for name in names)
            for heading, names in groups.items()
            if heading
        )
        for heading, names in groups.items():
            entries = self.parsed(
                it for name in names for it in _entry(name, getattr(module, name))
            )
            if heading:
                title = nodes.title(text=heading)
                entries = [nodes.section("", title, *entries, ids=[nodes.make_id(heading)])]
            found += entries
        return found

    def parsed(self, lines: Iterable[str]) -> list[nodes.Node]:
        text = StringList(list(lines), source=self.arguments[0])
        for line in text:
            if _PRIVATE_NAME.search(line):
                _logger.warning("A private name is shown: %s", line.strip())
        return nested_parse_to_nodes(self.state, text)

    def groups(self, module: types.ModuleType) -> dict[str, list[str]]:
        """The names under each heading, or with no content all of them under none."""
        public = [name for name in module.__all__ if not inspect.ismodule(getattr(module, name))]
        if not self.content:
            return {"": sorted(public, key=lambda name: (name[0].isupper(), name))}
        paragraphs = (each.partition("\n") for each in "\n".join(self.content).split("\n\n"))
        groups = {heading: names.split() for heading, _, names in paragraphs}
        listed = Counter(name for names in groups.values() for name in names)
        for fault, names in {
            "in no group": Counter(public) - listed,
            "not public, or listed twice": listed - Counter(public),
        }.items():
            if names:
                _logger.warning("%s: %s", " ".join(names), fault, location=self.get_location())
        return groups


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("public-api", PublicApi)
    return {"parallel_read_safe": True}
