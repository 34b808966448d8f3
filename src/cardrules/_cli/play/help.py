"""What ``help`` shows."""

from typing import Any

from cardrules._cli.games import display_of
from cardrules._cli.phrasing import suit_letters
from cardrules._cli.screen import Screen


def show_help(screen: Screen, view: Any, *, may_end: bool) -> None:
    display = display_of(view.game)
    commands = ["hint", "undo", "score", "quit", *["end"] * may_end]
    other = next(name for seat, name in enumerate(screen.names) if seat != view.seat)
    keys = [
        *(f"help.{view.game.name}.{topic}" for topic in display.help_topics(view.config)),
        "help.enter",
    ]
    rows = [screen.text(key, name=other.lower()).partition(": ")[::2] for key in keys]
    for command in commands:
        word = next(iter(screen.text(f"word.{command}").split()), command)
        rows.append((word, screen.text(f"help.{command}")))
    width = max(len(typed) for typed, _ in rows)
    screen.say(display.goal(screen, view))
    for typed, meaning in rows:
        screen.say(meaning or typed, indent=f"  {typed if meaning else '':{width}}  ")
    screen.say(screen.text("help.suits", letters=suit_letters(screen)))
