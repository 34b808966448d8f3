"""The ``public-api`` directive: documents every name in a module's ``__all__``."""

import importlib
import inspect
import sys
import types
from collections.abc import Iterator
from enum import Enum
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.docutils import SphinxDirective
from sphinx.util.parsing import nested_parse_to_nodes


def _constant(module: types.ModuleType, name: str) -> Iterator[str]:
    """Autodoc loses the docstring of a constant or an alias that is imported from elsewhere."""
    value = getattr(module, name)
    yield f".. py:data:: {name}"
    if isinstance(value, types.UnionType):
        yield f"   :type: {' | '.join(each.__name__ for each in value.__args__)}"
    yield ""
    for source in sorted(sys.modules):
        if source.startswith("cardrules") and vars(sys.modules[source]).get(name) is value:
            for line in ModuleAnalyzer.for_module(source).find_attr_docs().get(("", name), ()):
                yield f"   {line}"


def _entry(module: types.ModuleType, name: str) -> Iterator[str]:
    value = getattr(module, name)
    if inspect.isclass(value):
        yield f".. autoclass:: {name}{'()' if issubclass(value, Enum) or name == 'State' else ''}"
        yield "   :members:"
        yield "   :undoc-members:"
        if not issubclass(value, Enum):
            yield "   :inherited-members: str, BaseException, object, Generic, Protocol"
    elif callable(value) and hasattr(value, "__code__"):
        yield f".. autofunction:: {name}"
    elif not inspect.ismodule(value):
        yield from _constant(module, name)
    yield ""


class PublicApi(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        module = importlib.import_module(self.arguments[0])
        lines = [f".. automodule:: {module.__name__}", ""]
        for name in sorted(module.__all__, key=lambda name: (name[0].isupper(), name)):
            lines.extend(_entry(module, name))
        return nested_parse_to_nodes(self.state, StringList(lines, source=module.__name__))


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("public-api", PublicApi)
    return {"parallel_read_safe": True}
