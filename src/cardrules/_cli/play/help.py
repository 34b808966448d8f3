"""What ``help`` shows."""

from cardrules import king
from cardrules._cli.play.board import View, suit_letters
from cardrules._cli.screen import Screen


def show_help(screen: Screen, view: View) -> None:
    commands = ["hint", "undo", "score", "quit"]
    if isinstance(view, king.View):
        goal = screen.text(f"contract.{view.contract}.goal")
        topics = ["card", "bid", "answer", "declare", "lead"]
    else:
        goal = screen.text("help.president.goal")
        topics = ["ranks", "cards", "pass"]
        commands += ["end"] * (view.config.rounds is None)
    other = next(name for seat, name in enumerate(screen.names) if seat != view.seat)
    keys = [*(f"help.{view.game.name}.{topic}" for topic in topics), "help.enter"]
    rows = [screen.text(key, name=other.lower()).partition(": ")[::2] for key in keys]
    for command in commands:
        word = next(iter(screen.text(f"word.{command}").split()), command)
        rows.append((word, screen.text(f"help.{command}")))
    width = max(len(typed) for typed, _ in rows)
    screen.say(goal)
    for typed, meaning in rows:
        screen.say(meaning or typed, indent=f"  {typed if meaning else '':{width}}  ")
    screen.say(screen.text("help.suits", letters=suit_letters(screen)))
