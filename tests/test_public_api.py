"""Any change to what is public must show in ``public_api.txt``.

After a change, run ``python -m tests.test_public_api`` to write the snapshot again.
What the last release promised is in ``hold/``.
"""

import importlib
import inspect
import pkgutil
import types
from enum import Enum
from pathlib import Path

import attrs
import pytest
import typer.main

import cardrules
from cardrules._cli.app import build

SNAPSHOT = Path(__file__).with_name("public_api.txt")
MODULES = [
    importlib.import_module(name)
    for name in (
        "cardrules",
        *(found.name for found in pkgutil.walk_packages(cardrules.__path__, "cardrules.")),
    )
    if "._" not in name
]


class Shown(str):
    __repr__ = str.__str__


def default_text(value):
    if isinstance(value, tuple):
        return f"({', '.join(map(default_text, value))})"
    if isinstance(value, types.ModuleType | types.FunctionType):
        return value.__name__
    if isinstance(value, Enum):
        return repr(value.value)
    return repr(value) if isinstance(value, str | float | int | None) else type(value).__name__


def signature(function):
    """Without annotations, which each version of Python prints in its own way."""
    parameters = [
        each.replace(
            annotation=each.empty,
            default=each.empty if each.default is each.empty else Shown(default_text(each.default)),
        )
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters))


def class_lines(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("cardrules")]
    if issubclass(cls, Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in cls)
    elif issubclass(cls, BaseException):
        yield f"{name} is a {', '.join(base.__name__ for base in cls.__mro__[1:-1])}"
    hidden = attrs.has(cls) and any(f.init and f.name[0] == "_" for f in attrs.fields(cls))
    own_init = any("__init__" in vars(base) for base in ours)
    if own_init and not (hidden or issubclass(cls, Enum) or getattr(cls, "_is_protocol", False)):
        yield name + signature(cls.__init__)
    members = {each for base in ours for each in (*vars(base), *inspect.get_annotations(base))}
    for member in members - set(getattr(cls, "__members__", ())):
        if not member.startswith("_"):
            value = getattr(cls, member, None)
            yield f"{name}.{member}{signature(value) if inspect.isroutine(value) else ''}"


def module_lines(module):
    for each in module.__all__:
        name, value = f"{module.__name__}.{each}", getattr(module, each)
        if inspect.isclass(value):
            yield name
            yield from class_lines(name, value)
        else:
            yield name + (signature(value) if inspect.isfunction(value) else "")


def command_lines(name, command):
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from command_lines(f"{name} {word}", subcommand)


def public_api():
    lines = [line for module in MODULES for line in module_lines(module)]
    return sorted({*lines, *command_lines("$ cardrules", typer.main.get_command(build()))})


def test_the_public_api_is_the_snapshot():
    noted, now = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()), set(public_api())
    assert sorted(noted - now) == [], "These are gone or changed: check, then write it again."
    assert sorted(now - noted) == [], "These are new: write the snapshot again."


@pytest.mark.parametrize(
    "module", [each for each in MODULES if each.__all__], ids=lambda m: m.__name__
)
def test_each_public_module_has_a_page_in_the_reference(module):
    pages = (Path(__file__).parents[1] / "docs/reference/api").glob("*.md")
    directive = f".. public-api:: {module.__name__}\n"
    assert any(directive in page.read_text(encoding="utf-8") for page in pages)


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(public_api()) + "\n", encoding="utf-8")
