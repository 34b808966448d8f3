"""Telling a match from its events."""

from collections.abc import Iterable
from typing import Any

from cardrules import AnyGame
from cardrules._cli.games import display_of
from cardrules._cli.phrasing import by_seat, glued
from cardrules._cli.screen import GLUE, Screen


class Story:
    """A line for each event, as it happens."""

    def __init__(self, screen: Screen, game: AnyGame) -> None:
        self._screen = screen
        self._game: Any = game
        self._display = display_of(game)

    def tell(self, events: Iterable[Any]) -> None:
        for event in events:
            self._tell(event)

    def _tell(self, event: Any) -> None:
        screen = self._screen
        if isinstance(event, self._game.Dealt):
            screen.say()
            screen.say(screen.event(event), "bold")
            if note := self._display.deal_note(screen, event):
                screen.say(note)
        elif isinstance(event, self._game.Scored):
            screen.say(screen.event(event).replace(" (", f"{GLUE}("), "bold")
            totals = by_seat(screen, map(self._display.points, event.totals))
            screen.say(screen.text("tell.totals", list=totals))
        elif not isinstance(event, self._game.MatchEnded):  # It is told after the score sheet.
            style = self._display.STYLES.get(type(event), "")
            screen.say(screen.event(event), style, indent=self._margin())

    def _margin(self) -> str:
        return "  "


class BriefStory(Story):
    """For reading afterwards: the hands as dealt, and a trick's plays on one line."""

    def __init__(self, screen: Screen, game: AnyGame) -> None:
        super().__init__(screen, game)
        self._plays: list[str] = []
        self._tricks = 0
        self._is_trick_open = False
        self._unplayed: list[Any] = []
        """A deal is told with its first move, so that one cut off by ``end`` is left out."""

    def tell(self, events: Iterable[Any]) -> None:
        for event in events:
            if isinstance(event, self._game.Dealt) or getattr(event, "forced", False):
                self._unplayed.append(event)
            elif isinstance(event, self._game.MatchEnded):
                self._unplayed.clear()
                self._tell_plays()
            elif isinstance(event, self._game.Abandoned):
                self._unplayed.clear()
                self._tell(event)
            else:
                self._tell_deal()
                self._tell(event)

    def finish(self) -> None:
        """Tell what was held back."""
        self._tell_deal()
        self._tell_plays()

    def _tell(self, event: Any) -> None:
        screen = self._screen
        if play := self._display.brief_play(screen, event):
            self._plays.append(play)
        elif self._display.ends_trick(event) and not self._display.NUMBERS_TRICKS:
            width = sum(len(f"{name} 10x, ") for name in screen.names)
            plays, self._plays = ", ".join(self._plays) + ".", []
            screen.say(
                glued(plays.ljust(width - 1)) + " " + glued(screen.event(event)), indent="  "
            )
        else:
            self._tell_plays()
            super()._tell(event)
            if self._display.ends_trick(event):
                self._is_trick_open = False

    def _margin(self) -> str:
        """A trick that runs over several lines hangs from its number."""
        return " " * 6 if self._is_trick_open else "  "

    def _tell_plays(self) -> None:
        if self._plays:
            margin = self._margin()
            if self._display.NUMBERS_TRICKS and not self._is_trick_open:
                self._tricks += 1
                self._is_trick_open = True
                margin = f"{self._tricks:4}. "
            self._screen.say(", ".join(map(glued, self._plays)) + ".", indent=margin)
            self._plays.clear()

    def _tell_deal(self) -> None:
        screen, unplayed, self._unplayed = self._screen, self._unplayed, []
        width = max(map(len, screen.names))
        for event in unplayed:
            super()._tell(event)
            if isinstance(event, self._game.Dealt):
                self._tricks = 0
                for name, hand in zip(screen.names, event.hands, strict=True):
                    if hand is not None:
                        cards = screen.language.cards(self._display.in_order(hand))
                        screen.say(cards, "dim", indent=f"  {name:{width}}  ")
