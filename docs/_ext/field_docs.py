"""The docstrings under fields and constants, which Python throws away, read from the source."""

import ast
import functools
import inspect
import itertools
import sys
from collections.abc import Iterator

import attrs


def field_doc(cls: type, name: str) -> str | None:
    """An option's help, or the docstring under a field."""
    field = attrs.fields_dict(cls).get(name) if attrs.has(cls) else None
    if field and "help" in field.metadata:
        return str(field.metadata["help"])
    for owner in cls.__mro__:
        if doc := docs_in(owner.__module__).get(f"{owner.__qualname__}.{name}"):
            return doc
    return None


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
