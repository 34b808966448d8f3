"""Reading what the player types, for only as long as the match can wait."""

import io
import queue
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from rich.text import Text

from cardrules._cli.screen import Screen

Board: TypeAlias = Callable[[], Sequence[Text]]

PROMPT = "> "
_LONGEST_LINE = 4096


class Keyboard(Protocol):
    is_live: bool
    """Whether a person is typing under a board that is redrawn in place."""

    def read(self, board: Board, seconds: float | None, *, may_act: bool) -> str | None:
        """A line, or ``None`` once ``seconds`` have passed. Raises ``EOFError`` at the end."""


class LineKeyboard:
    """For a pipe, a file or a plain terminal. It takes a line only when the seat may act."""

    is_live = False

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._is_reading = False

    def read(self, board: Board, seconds: float | None, *, may_act: bool) -> str | None:
        if not may_act:
            time.sleep(seconds or 0)
            return None
        self._screen.show(board())
        print(PROMPT, end="", flush=True)
        if not self._is_reading:  # Only a thread can wait for a pipe on every system.
            self._is_reading = True
            threading.Thread(target=lambda: self._lines.put(_next_line()), daemon=True).start()
        try:
            line = self._lines.get(timeout=seconds and min(seconds, threading.TIMEOUT_MAX))
        except queue.Empty:
            print()
            return None
        self._is_reading = False
        if not line:
            print()
            raise EOFError
        line = line.strip().lstrip("\ufeff")
        if not sys.stdin.isatty():
            self._screen.say(line[:70])
        return line


def _next_line() -> str:
    """Empty at the end. Unbuffered, since Python cannot exit while a thread holds a buffer."""
    if sys.stdin is None:
        return ""
    try:
        with io.FileIO(sys.stdin.fileno(), closefd=False) as source:
            line = source.readline(_LONGEST_LINE)
    except (OSError, ValueError):
        return ""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode(sys.stdin.encoding, errors="replace")
