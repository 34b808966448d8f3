"""At a real terminal: the board and its clock stay under the story, and typing is never cut."""

import asyncio
import contextlib
from collections.abc import Iterator

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output

from cardrules._cli.play.keyboard import PROMPT, Board
from cardrules._cli.screen import Screen

_REDRAW_SECONDS = 0.2


class _TimeToGoOn(Exception):
    pass


class LiveKeyboard:
    is_live = True

    def __init__(self, screen: Screen, prompt: PromptSession[str]) -> None:
        self._screen = screen
        self._prompt = prompt
        self._unfinished = Document()

    def read(self, board: Board, seconds: float | None, *, may_act: bool) -> str | None:
        app = self._prompt.app

        def go_on() -> None:
            if not app.is_done:
                app.exit(exception=_TimeToGoOn)

        def set_alarm() -> None:
            if seconds is not None:
                asyncio.get_running_loop().call_later(seconds, go_on)

        typed, self._unfinished = self._unfinished, Document()
        try:
            line = self._prompt.prompt(
                lambda: ANSI(self._screen.rendered(board()) + PROMPT),
                default=typed,
                pre_run=set_alarm,
                refresh_interval=0 if seconds is None else _REDRAW_SECONDS,
            )
        except _TimeToGoOn:
            self._unfinished = self._prompt.default_buffer.document
            return None
        self._screen.say(PROMPT + line, "dim")
        return line


@contextlib.contextmanager
def live_keyboard(screen: Screen) -> Iterator[LiveKeyboard]:
    output = create_output()
    output.enable_cpr = False  # type: ignore[attr-defined]  # Its answer can outlive a prompt.
    prompt: PromptSession[str] = PromptSession(output=output, erase_when_done=True)
    with prompt.input.raw_mode():  # Keys pressed while a bot thinks wait, and are not echoed.
        yield LiveKeyboard(screen, prompt)
