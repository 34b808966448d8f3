"""How the terminal shows each game: a file a game, and the look-up that finds it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from cardrules import AnyGame, Card
from cardrules._cli.screen import Screen
from cardrules._core.features import game_file

Rows: TypeAlias = list[tuple[str, str]]
"""Each row's label and text."""


class Display(Protocol):
    """A game's own file in this package."""

    STYLES: Mapping[type, str]
    """The colour of each class of event that has one."""
    NUMBERS_TRICKS: bool
    """Whether a trick runs over several lines of a story, and so hangs from its number."""

    def help_topics(self, config: Any, /) -> Sequence[str]:
        """The keys under ``help.<game>`` that ``help`` shows."""

    def points(self, points: int, /) -> str:
        """A score as the game's players write it."""

    def in_order(self, cards: Iterable[Card], view: Any = None, /) -> Sequence[Card]:
        """As a player holds them, under the order that is in force in the view."""

    def goal(self, screen: Screen, view: Any, /) -> str:
        """What a player is trying to do in this deal."""

    def deal_note(self, screen: Screen, dealt: Any, /) -> str:
        """What is said after a deal's first line, if anything."""

    def brief_play(self, screen: Screen, event: Any, /) -> str | None:
        """A play or a pass in a few words, or ``None`` for any other event."""

    def ends_trick(self, event: Any, /) -> bool:
        """Whether the trick is over with this event."""

    def score_sheet(self, screen: Screen, state: Any, /) -> None:
        """Show a row for each finished deal, then the totals."""

    def board(self, screen: Screen, view: Any, /) -> tuple[str, Rows]:
        """The board's title, and its rows above the hand."""

    def playable(self, view: Any, /) -> Collection[Card]:
        """The cards that are in some legal move."""

    def question(self, screen: Screen, view: Any, /) -> str:
        """What to ask a seat that has several moves."""

    def is_race(self, config: Any, /) -> bool:
        """Whether several seats may act at once, against the clock of ``quick_seconds``."""


def display_of(game: AnyGame) -> Display:
    display: Display = game_file(__package__, game)
    return display
