"""What a reader's code shows: its text, its pictures and its errors."""

import ast
import difflib
import io
import linecache
import pkgutil
import sys
import traceback
from collections.abc import Callable
from types import ModuleType

from cardrules import CardRulesError
from cardrules._core.errors import MissingExtra

MOST_CHARACTERS = 20_000
MOST_PICTURES = 20
ONLY_THE_CORE = "Only Python, attrs and the core of cardrules are in the browser."


class Output(io.TextIOBase):
    """Stands in for ``sys.stdout``. It has limits, so that a loop cannot flood the page."""

    def __init__(self, send: Callable[[str, str], object]) -> None:
        self._send = send
        self._characters = self._pictures = 0

    def write(self, text: str) -> int:
        room = MOST_CHARACTERS - self._characters
        self._characters += len(text)
        if text and room > 0:
            self._send("text", text[:room])
        if 0 <= room < len(text):
            self._send("note", f"Only the first {MOST_CHARACTERS:,} characters are shown.")
        return len(text)

    def show(self, kind: str, text: str) -> None:
        """Send a ``picture``, a ``note`` or an ``error``."""
        if kind == "picture":
            self._pictures += 1
            if self._pictures > MOST_PICTURES:
                return
        self._send(kind, text[:MOST_CHARACTERS] if kind == "error" else text)


def show(kind: str, text: str) -> None:
    """Nothing is shown while the output is redirected, as it is for the earlier examples."""
    if isinstance(sys.stdout, Output):
        sys.stdout.show(kind, text)


def new_module() -> ModuleType:
    """A namespace for a reader's code, in which the annotations of its classes can be looked up."""
    module = sys.modules["my_code"] = ModuleType("my_code")
    return module


def parsed(source: str, title: str) -> ast.Module:
    """The title, such as ``<your rule>``, is the file's name in a traceback."""
    linecache.cache[title] = (len(source), None, source.splitlines(keepends=True), title)
    return ast.parse(source, title)


def explained(error: BaseException) -> str:
    """The error, after those lines of its traceback that the reader wrote."""
    chain = [each for each in (error, error.__cause__) if each is not None]
    frames = [
        frame
        for each in chain
        for frame in traceback.extract_tb(each.__traceback__)
        if frame.filename.startswith(("<example", "<your"))
    ]
    if not frames and isinstance(error, CardRulesError):
        return str(error)
    if isinstance(failed := chain[-1], ImportError):
        # Pyodide's own notes would advise installers that are not here.
        told = [f"{type(error).__name__}: {error}\n", _import_advice(failed)]
    else:
        told = traceback.format_exception_only(error)
    return "".join([*traceback.format_list(frames), *told])


def _import_advice(error: ImportError) -> str:
    """Tell a misspelt name from something that the browser lacks."""
    if isinstance(error, MissingExtra) or (
        isinstance(error, ModuleNotFoundError) and error.name in sys.stdlib_module_names
    ):
        return f"{ONLY_THE_CORE} Run this on your own computer."
    package, _, name = (error.name or "").rpartition(".")
    if wanted := getattr(error, "name_from", None):
        package, name = error.name or "", wanted
    if close := difflib.get_close_matches(name, _importable_from(package), n=1, cutoff=0.7):
        return f"Did you mean {close[0]}?"
    return "Check the spelling." if package else f"Check the spelling. {ONLY_THE_CORE}"


def _importable_from(package: str) -> list[str]:
    """The public names in a package or a module, or with ``""`` those of all modules."""
    if module := sys.modules.get(package):
        inside, path = dir(module), getattr(module, "__path__", [])
    else:
        inside, path = list(sys.builtin_module_names), None
    names = [*inside, *(each.name for each in pkgutil.iter_modules(path))]
    return [name for name in names if not name.startswith("_")]
