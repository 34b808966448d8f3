"""Runs an example of the manual, after those that come before it on its page."""

import ast
import io
import traceback
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout
from tempfile import TemporaryDirectory
from typing import Any, TypedDict

from cardrules import CardRulesError

from .output import explained, new_module, parsed, show


class Example(TypedDict):
    source: str
    raises: bool
    """Whether the manual shows it raising an error, which is then a result like any other."""


def run(examples: Sequence[Example]) -> None:
    """Show what the last example gives. Each run starts afresh, so none depends on another."""
    names = vars(new_module())
    with TemporaryDirectory() as folder, chdir(folder):
        for number, example in enumerate(examples[:-1], 1):
            try:
                with redirect_stdout(io.StringIO()):
                    _execute(example, number, names)
            except Exception as error:
                show("note", f"Example {number}, further up, failed. This one may depend on it.")
                show("error", explained(error))
        before = dict(names)
        if not _execute(examples[-1], len(examples), names):
            _draw_newest(names, before)


def _execute(example: Example, number: int, names: dict[str, Any]) -> bool:
    """Show each expression's value, as Python's prompt does. Returns whether any was a picture."""
    title, drew = f"<example {number}>", False
    for statement in parsed(example["source"], title).body:
        try:
            if not isinstance(statement, ast.Expr):
                exec(compile(ast.Module([statement], []), title, "exec"), names)
                continue
            value = eval(compile(ast.Expression(statement.value), title, "eval"), names)
        except CardRulesError as error:
            if not example["raises"]:
                raise
            print(*traceback.format_exception_only(error), end="")
            continue
        if _is_drawable(value):
            show("picture", value._repr_svg_())
            drew = True
        elif value is not None:
            print(repr(value))
    return drew


def _draw_newest(names: dict[str, Any], before: dict[str, Any]) -> None:
    """Draw a state, view or picture that the example gave a name to."""
    made = [name for name, value in names.items() if value is not before.get(name)]
    if drawable := [name for name in made if _is_drawable(names[name])]:
        show("note", f"This is “{drawable[-1]}”:")
        show("picture", names[drawable[-1]]._repr_svg_())


def _is_drawable(value: object) -> bool:
    return hasattr(type(value), "_repr_svg_")
