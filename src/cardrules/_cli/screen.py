"""One match's output: its language, its seats' names, and a console that takes only text."""

import errno
import os
import re
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cardrules import DECK, AnyGame, ConfigError, Record, Suit, messages
from cardrules._cli.terminal import can_write, fitted
from cardrules._core.display import Words, display_of, points_text, words_for
from cardrules._core.options import checked_whole

_NAMES = (
    "Ana",
    "Bia",
    "Caio",
    "Davi",
    "Eva",
    "Fabi",
    "Gil",
    "Hugo",
    "Inês",
    "João",
    "Lia",
    "Mário",
)
_LONGEST_NAME = 12
_NARROWEST = 30
GLUE = "\N{NO-BREAK SPACE}"
"""A space at which a line is not broken."""


def glued(text: str) -> str:
    return text.replace(" ", GLUE)


def listed(items: Iterable[str]) -> str:
    """A list that wraps between its items, and never inside one."""
    return ", ".join(map(glued, items))


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit at once. A match that is being saved has more to do."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


class Screen:
    def __init__(
        self, game: AnyGame, language: messages.Language, names: Sequence[str], only_ascii: bool
    ) -> None:
        self._console = _Console(markup=False, emoji=False, highlight=False)
        self._encoding = "ascii" if only_ascii else self._console.encoding
        symbols = "".join(language.text(f"suit.{suit}.symbol") for suit in Suit)
        if not can_write(symbols, self._encoding):
            letters = {f"suit.{s}.symbol": language.texts[f"suit.{s}.letter"] for s in Suit}
            language = language.replace(letters)
        names = [fitted(name, self._encoding) for name in names]
        self.display = display_of(game)
        self.words: Words = words_for(game, len(names), names, language)
        self.language, self.names = self.words.language, self.words.names
        red = [language.cards(card) for card in DECK if card.suit in (Suit.DIAMONDS, Suit.HEARTS)]
        self._red_card = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, red))})(?!\w)")

    @classmethod
    def of(
        cls, record: Record, lang: str, names: str, only_ascii: bool, you: int | None = None
    ) -> Self:
        """The screen that the flags ask for. Unless it is given a name, ``you`` is "You"."""
        language, players = _language(lang), record.game.players(record.config)
        seats = [language.seat(seat, _NAMES) for seat in range(players)]
        if you is not None:
            seats[checked_whole("--seat", you, 0, players - 1)] = language.text("label.you")
        given = [name.strip() for name in names.split(",")] if names else []
        if len(given) > players or any(len(name) > _LONGEST_NAME for name in given):
            raise ConfigError(
                f"--names takes up to {players} names of up to {_LONGEST_NAME} characters each."
            )
        seats[: len(given)] = [name or usual for name, usual in zip(given, seats, strict=False)]
        return cls(record.game, language, seats, only_ascii)

    @property
    def is_terminal(self) -> bool:
        """Whether a person is watching a terminal that can redraw a line."""
        return self._console.file.isatty() and not self._console.is_dumb_terminal

    def text(self, key: str, /, **facts: object) -> str:
        return self.language.text(key, self.names, **facts)

    def event(self, event: object) -> str:
        return self.language.event(event, self.names)

    def move(self, action: object) -> str:
        return self.language.move(action, self.names)

    def points(self, points: Iterable[int]) -> list[str]:
        return [points_text(each, signed=self.display.signs_points) for each in points]

    def by_seat(self, texts: Iterable[str]) -> str:
        """Each seat's name and its text. A seat that has no text is left out."""
        return listed(
            f"{name} {text}" for name, text in zip(self.names, texts, strict=True) if text
        )

    def say(self, text: str = "", style: str = "", indent: str = "") -> None:
        self.show([self.line(text, style, indent)])

    def line(self, text: str, style: str = "", indent: str = "") -> Text:
        """Wrapped to the console, with later lines as far in as ``indent`` is long."""
        parts = (fitted(part, self._encoding) for part in text.split(GLUE))
        indent = fitted(indent, self._encoding)
        wrapped = textwrap.fill(
            GLUE.join(parts),
            width=max(self._console.width - 1, _NARROWEST),
            initial_indent=indent,
            subsequent_indent=" " * len(indent),
            break_long_words=False,
            break_on_hyphens=False,
        )
        line = Text(wrapped.replace(GLUE, " "), style)
        line.highlight_regex(self._red_card, "red")
        return line

    def show(self, lines: Sequence[Text]) -> None:
        for line in lines:
            self._console.print(line, soft_wrap=True)

    def rendered(self, lines: Sequence[Text]) -> str:
        """What :meth:`show` would write."""
        with self._console.capture() as capture:
            self.show(lines)
        return capture.get()

    def rule(self, title: str) -> Text:
        dash = "─" if can_write("─", self._encoding) else "-"
        line = self.line(f"{dash * 2} {title} {dash}", "bold")
        return line.append(dash * (min(self._console.width, 80) - 1 - line.cell_len))

    def table(self, rows: Sequence[Sequence[str]], *, labels: int) -> None:
        """The first row is the head and the last the totals. ``labels`` columns keep left."""
        head, *body, foot = [[Text(fitted(c, self._encoding)) for c in row] for row in rows]
        lines = box.SIMPLE if can_write("─", self._encoding) else _ASCII_LINES
        table = Table(box=lines, show_footer=True, show_edge=False, padding=(0, 0, 0, 1))
        for column, (top, bottom) in enumerate(zip(head, foot, strict=True)):
            side = "left" if column < labels else "right"
            table.add_column(top, bottom, justify=side, overflow="fold")  # type: ignore[arg-type]
        for row in body:
            table.add_row(*row)
        self.say()
        self._console.print(table)


_ASCII_LINES = box.Box(str(box.SIMPLE).replace("─", "-"), ascii=True)


def _language(name: str) -> messages.Language:
    if name.lower().endswith(".toml"):
        try:
            return messages.Language.load(Path(name))
        except ConfigError as error:
            raise ConfigError(f"{name}: {error}") from None
    try:
        return messages.language(name)
    except ConfigError as error:
        raise ConfigError(f"{error} --lang also takes a .toml file of texts.") from None
