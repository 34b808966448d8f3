"""What ``help()`` says about a field.

Python throws away a docstring that is written under a field, but ``help()`` and
``inspect.getdoc`` look for one in a ``__slots__`` that is a dict. Ours fetches the text from the
source when it is first asked, so an import reads no file.
"""

import ast
import functools
import inspect
import itertools
import sys
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

OPTIONS_HEADING = "\n\nOptions\n-------\n"


def explain_fields(*modules: str) -> None:
    """Let ``help()`` describe the fields of the classes that the named modules export."""
    for module in (sys.modules[name] for name in modules):
        for cls in (getattr(module, name) for name in module.__all__):
            if isinstance(cls, type) and attrs.has(cls):
                _explain(cls)


def _explain(cls: Any) -> None:
    for owner in cls.__mro__:
        if "__attrs_attrs__" in vars(owner) and "__slots__" in vars(owner):
            owner.__slots__ = _ExplainedSlots(owner, owner.__slots__)
    if any("help" in field.metadata for field in attrs.fields(cls)):
        _list_options(cls)


class _ExplainedSlots(dict[str, str | None]):
    def __init__(self, owner: type, names: Iterable[str]) -> None:
        super().__init__(dict.fromkeys(names))
        self._owner = owner

    def __getitem__(self, name: str) -> str | None:
        return field_doc(self._owner, name)


def field_doc(cls: type, name: str) -> str | None:
    """An option's help, or the docstring under a field. A view borrows those of its state."""
    field = attrs.fields_dict(cls).get(name) if attrs.has(cls) else None
    if field and "help" in field.metadata:
        return str(field.metadata["help"])
    for owner in cls.__mro__:
        if doc := docs_in(owner.__module__).get(f"{owner.__qualname__}.{name}"):
            return doc
    game: Any = getattr(cls, "game", None)
    if cls is not getattr(game, "View", None):
        return None
    member = getattr(game.State, name, None)
    return inspect.getdoc(member) if isinstance(member, property) else field_doc(game.State, name)


@functools.cache
def docs_in(module: str) -> dict[str, str]:
    """The docstrings under a module's assignments, by names such as ``DECK`` and ``Card.rank``."""
    try:
        source = inspect.getsource(sys.modules[module])
    except (OSError, TypeError):  # The module is built in, or was installed without its source.
        return {}
    return dict(_docs_under(ast.parse(source).body, ""))


def _docs_under(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, str]]:
    for statement in body:
        if isinstance(statement, ast.ClassDef):
            yield from _docs_under(statement.body, f"{prefix}{statement.name}.")
    for pair in itertools.pairwise(body):
        match pair:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(doc))),
            ):
                yield prefix + name, inspect.cleandoc(doc)


def _list_options(config: Any) -> None:
    """End a config's docstring with each option and its help."""
    fill = functools.partial(textwrap.fill, initial_indent="    ", subsequent_indent="    ")
    entries = [f"{field.name}\n{fill(field.metadata['help'])}" for field in attrs.fields(config)]
    summary = (inspect.getdoc(config) or "").partition(OPTIONS_HEADING)[0]
    config.__doc__ = summary + OPTIONS_HEADING + "\n".join(entries)
