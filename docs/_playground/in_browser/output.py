"""What a reader's code shows: its text, its pictures and its errors."""

import ast
import io
import linecache
import sys
import traceback
from collections.abc import Callable
from types import ModuleType

from cardrules import CardRulesError

MOST_CHARACTERS = 20_000
MOST_PICTURES = 20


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
    if isinstance(error, ModuleNotFoundError):
        return _not_here(error)
    frames = [
        frame
        for each in (error, error.__cause__)
        if each is not None
        for frame in traceback.extract_tb(each.__traceback__)
        if frame.filename.startswith(("<example", "<your"))
    ]
    if not frames and isinstance(error, CardRulesError):
        return str(error)
    return "".join([*traceback.format_list(frames), *traceback.format_exception_only(error)])


def _not_here(error: ModuleNotFoundError) -> str:
    return (
        f"This cannot run in the browser, which has no {error.name}: only Python and the core of "
        f"cardrules are here. Run it on your own computer.\n{error.msg}"
    )
