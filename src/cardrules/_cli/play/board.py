"""What the player needs in sight, drawn from the seat's view alone."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from rich.text import Text

from cardrules._cli.games import display_of
from cardrules._cli.screen import Screen

_PLAYABLE = r"\[[^\]]*\]"


def board(
    screen: Screen, view: Any, seconds_left: float | None, choices: Sequence[object]
) -> list[Text]:
    """``choices`` are the moves that the last line could have meant, if it left a doubt."""
    title, rows = display_of(view.game).board(screen, view)
    rows.append((screen.text("play.hand"), _hand(screen, view)))
    width = max(len(label) for label, _ in rows)
    lines = [screen.line(text, indent=f"{label:{width}}  ") for label, text in rows]
    lines[-1].highlight_regex(_PLAYABLE, "bold")
    for number, move in enumerate(choices, 1):
        offered = screen.text("play.choice", number=number, move=screen.move(move))
        lines.append(screen.line(offered, indent="  "))
    ask = screen.text("ask.choose") if choices else _question(screen, view)
    if seconds_left is not None:
        ask = f"{screen.text('play.clock', seconds=math.ceil(seconds_left))} {ask}"
    return [screen.rule(title), *lines, screen.line(ask, "green" if view.legal_actions else "dim")]


def _hand(screen: Screen, view: Any) -> str:
    """Sorted by the order in force, with brackets round the cards that may be played."""
    display = display_of(view.game)
    hand, playable = display.in_order(view.hand, view), display.playable(view)
    runs = [
        f"[{screen.language.cards(run)}]" if may_play else screen.language.cards(run)
        for may_play, run in itertools.groupby(hand, playable.__contains__)
    ]
    return " ".join(runs) or "-"


def _question(screen: Screen, view: Any) -> str:
    moves = view.legal_actions
    if not moves:
        return screen.text("play.waiting", to_act=view.to_act)
    if len(moves) == 1:
        return screen.text("ask.only_move", move=screen.move(moves[0]))
    return display_of(view.game).question(screen, view)
