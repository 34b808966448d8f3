"""Telling a match from its events."""

from collections.abc import Iterable
from typing import Any

from cardrules import AnyGame, king, president
from cardrules._cli.screen import GLUE, Screen
from cardrules._cli.sheets import glued, in_order, signed

_DEALT = president.Dealt | king.Dealt
_SCORED = president.Scored | king.Scored
_ENDED = president.MatchEnded | king.MatchEnded
_STYLES: dict[type, str] = {
    president.Revolution: "bold magenta",
    president.Skipped: "yellow",
    president.Bound: "yellow",
    president.TimedOut: "yellow",
    president.TrickClosed: "cyan",
    president.WentOut: "green",
    king.TimedOut: "yellow",
    king.TrickWon: "cyan",
    king.Declared: "cyan",
}


class Story:
    """A line for each event, as it happens."""

    def __init__(self, screen: Screen, game: AnyGame) -> None:
        self._screen = screen
        self._game = game

    def tell(self, events: Iterable[Any]) -> None:
        for event in events:
            self._tell(event)

    def _tell(self, event: Any) -> None:
        screen = self._screen
        if isinstance(event, _DEALT):
            screen.say()
            screen.say(screen.event(event), "bold")
            if isinstance(event, king.Dealt):
                screen.say(screen.text(f"contract.{event.contract}.goal"))
        elif isinstance(event, _SCORED):
            screen.say(screen.event(event).replace(" (", f"{GLUE}("), "bold")
            show = signed if isinstance(event, king.Scored) else str
            pairs = zip(screen.names, event.totals, strict=True)
            totals = ", ".join(glued(f"{name} {show(total)}") for name, total in pairs)
            screen.say(screen.text("tell.totals", list=totals))
        elif not isinstance(event, _ENDED):  # The winner comes after the score sheet.
            screen.say(screen.event(event), _STYLES.get(type(event), ""), indent=self._margin())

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
            if isinstance(event, _DEALT) or getattr(event, "forced", False):
                self._unplayed.append(event)
            elif isinstance(event, _ENDED):
                self._unplayed.clear()
                self._tell_plays()
            else:
                self._tell_deal()
                self._tell(event)

    def finish(self) -> None:
        """Tell what was held back."""
        self._tell_deal()
        self._tell_plays()

    def _tell(self, event: Any) -> None:
        screen = self._screen
        match event:
            case president.Played(seat, cards):
                self._plays.append(f"{screen.names[seat]} {screen.language.cards(cards)}")
            case president.Passed(seat):
                self._plays.append(f"{screen.names[seat]} {screen.text('label.passed')}")
            case king.Played(seat, card):
                self._plays.append(f"{screen.names[seat]} {screen.language.cards(card)}")
            case king.TrickWon():
                width = sum(len(f"{name} 10x, ") for name in screen.names)
                plays, self._plays = ", ".join(self._plays) + ".", []
                screen.say(
                    glued(plays.ljust(width - 1)) + " " + glued(screen.event(event)), indent="  "
                )
            case _:
                self._tell_plays()
                super()._tell(event)
                if isinstance(event, president.TrickClosed | president.Scored):
                    self._is_trick_open = False

    def _margin(self) -> str:
        """President's tricks run over several lines, so each hangs from its number."""
        return " " * 6 if self._is_trick_open else "  "

    def _tell_plays(self) -> None:
        if self._plays:
            margin = self._margin()
            if self._game.name == president.name and not self._is_trick_open:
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
            if isinstance(event, _DEALT):
                self._tricks = 0
                for name, hand in zip(screen.names, event.hands, strict=True):
                    if hand is not None:
                        cards = screen.language.cards(in_order(self._game, hand))
                        screen.say(cards, "dim", indent=f"  {name:{width}}  ")
