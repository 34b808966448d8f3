"""Telling a match from its events. Each needs only its words and its kind."""

from collections.abc import Iterable
from typing import Any

from cardrules._cli.screen import GLUE, Screen, glued
from cardrules._core.display import Kind

_STYLES = {Kind.NEWS: "yellow", Kind.TRICK: "cyan"}


class Story:
    """A line for each event, as it happens."""

    def __init__(self, screen: Screen, config: object) -> None:
        self._screen = screen
        self._config = config
        self._display = screen.display

    def tell(self, events: Iterable[Any]) -> None:
        for event in events:
            self._tell(event, self._display.kind(event))

    def _tell(self, event: Any, kind: Kind) -> None:
        screen = self._screen
        if kind is Kind.DEAL:
            screen.say()
            screen.say(screen.event(event), "bold")
            note, _ = self._display.dealt(event, self._config, screen.words)
            if note:
                screen.say(note)
        elif kind is Kind.SCORE:
            screen.say(screen.event(event).replace(" (", f"{GLUE}("), "bold")
            if totals := getattr(event, "totals", ()):
                screen.say(screen.text("tell.totals", list=screen.by_seat(screen.points(totals))))
        elif kind is not Kind.END:  # It is told after the score sheet.
            screen.say(screen.event(event), _STYLES.get(kind, ""), indent=self._margin())

    def _margin(self) -> str:
        return "  "


class BriefStory(Story):
    """For reading afterwards: the hands as dealt, and a trick's plays on one line."""

    def __init__(self, screen: Screen, config: object) -> None:
        super().__init__(screen, config)
        self._plays: list[str] = []
        self._tricks = 0
        self._is_trick_open = False
        self._unplayed: list[tuple[Any, Kind]] = []
        """A deal is told with its first move, so that one cut off by ``end`` is left out."""

    def finish(self) -> None:
        """Tell what was held back."""
        self._tell_deal()
        self._tell_plays()

    def _tell(self, event: Any, kind: Kind) -> None:
        screen = self._screen
        if kind in (Kind.DEAL, Kind.SETUP):
            self._unplayed.append((event, kind))
            return
        if kind in (Kind.ABANDON, Kind.END):
            self._unplayed.clear()
        self._tell_deal()
        if kind in (Kind.PLAY, Kind.PASS):
            self._plays.append(f"{screen.names[event.seat]} {self._in_brief(event, kind)}")
        elif kind is Kind.TRICK and self._display.is_trick_taking:
            width = sum(len(f"{name} 10x, ") for name in screen.names)
            plays, self._plays = ", ".join(self._plays) + ".", []
            screen.say(f"{glued(plays.ljust(width - 1))} {glued(screen.event(event))}", indent="  ")
        else:
            self._tell_plays()
            super()._tell(event, kind)
            if kind in (Kind.TRICK, Kind.SCORE):
                self._is_trick_open = False

    def _in_brief(self, event: Any, kind: Kind) -> str:
        language = self._screen.language
        if kind is Kind.PASS:
            return language.text("label.passed")
        return language.play(event) if hasattr(event, "cards") else language.cards(event.card)

    def _margin(self) -> str:
        """A pile takes several lines, which hang from the trick's number."""
        return " " * 6 if self._is_trick_open else "  "

    def _tell_plays(self) -> None:
        if self._plays:
            margin = self._margin()
            if not self._display.is_trick_taking and not self._is_trick_open:
                self._tricks += 1
                self._is_trick_open = True
                margin = f"{self._tricks:4}. "
            self._screen.say(", ".join(map(glued, self._plays)) + ".", indent=margin)
            self._plays.clear()

    def _tell_deal(self) -> None:
        screen, unplayed, self._unplayed = self._screen, self._unplayed, []
        width = max(map(len, screen.names))
        for event, kind in unplayed:
            super()._tell(event, kind)
            if kind is Kind.DEAL:
                self._tricks = 0
                _, hands = self._display.dealt(event, self._config, screen.words)
                for name, hand in zip(screen.names, hands, strict=False):
                    if hand is not None:
                        screen.say(screen.language.cards(hand), "dim", indent=f"  {name:{width}}  ")
