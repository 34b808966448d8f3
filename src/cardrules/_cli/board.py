"""What a player needs in sight, and what ``help`` shows. Both come from the seat's view alone."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from rich.text import Text

from cardrules._cli.screen import Screen, listed
from cardrules._core.display import Play, Scene, suit_letters
from cardrules._core.wording import Laid

_PLAYABLE = r"\[[^\]]*\]"
_LAST_PLAYS = 4


def board(
    screen: Screen, view: Any, seconds_left: float | None, choices: Sequence[object]
) -> list[Text]:
    """``choices`` are the moves that the last line could have meant, if it left a doubt."""
    scene = screen.display.scene(view, screen.words)
    rows = [*table_rows(screen, scene), (screen.text("play.hand"), _hand(screen, scene))]
    width = max(len(label) for label, _ in rows)
    lines = [screen.line(text, indent=f"{label:{width}}  ") for label, text in rows]
    lines[-1].highlight_regex(_PLAYABLE, "bold")
    for number, move in enumerate(choices, 1):
        offered = screen.text("play.choice", number=number, move=screen.move(move))
        lines.append(screen.line(offered, indent="  "))
    ask = screen.text("ask.choose") if choices else _question(screen, view, scene)
    if seconds_left is not None:
        ask = f"{screen.text('play.clock', seconds=math.ceil(seconds_left))} {ask}"
    return [
        title(screen, scene),
        *lines,
        screen.line(ask, "green" if view.legal_actions else "dim"),
    ]


def title(screen: Screen, scene: Scene) -> Text:
    return screen.rule(": ".join(filter(None, [scene.title, scene.long_caption])))


def table_rows(screen: Screen, scene: Scene) -> list[tuple[str, str]]:
    """The label and the text of each row above the hand."""
    scores = screen.points(seat.score for seat in scene.seats)
    rows = [(screen.text("label.score"), screen.by_seat(scores))]
    if scene.tally:
        label, texts = scene.tally
        rows.append((label, screen.by_seat(texts) or "-"))
    if scene.trick_name:
        plays = [_play(screen, play) for play in scene.trick]
        trick = listed(["..."] * (len(plays) > _LAST_PLAYS) + plays[-_LAST_PLAYS:]) or "-"
        marks = listed(scene.marks.values())
        rows.append((scene.trick_name, f"{trick} ({marks})" if marks else trick))
    return rows


def _play(screen: Screen, play: Play) -> str:
    jokers_last = tuple(sorted(play.cards, key=lambda card: card.is_joker))
    cards = screen.text("value", value=Laid(jokers_last, play.stand_ins))
    return f"{screen.names[play.seat]} {cards}"


def _hand(screen: Screen, scene: Scene) -> str:
    """With brackets round the cards that may be played."""
    hand, playable = scene.hand, scene.playable or frozenset()
    runs = [
        f"[{screen.language.cards(run)}]" if may_play else screen.language.cards(run)
        for may_play, run in itertools.groupby(hand, playable.__contains__)
    ]
    return " ".join(runs) or "-"


def _question(screen: Screen, view: Any, scene: Scene) -> str:
    moves = view.legal_actions
    if not moves:
        acting = [seat for seat, each in enumerate(scene.seats) if each.is_acting]
        return screen.text("play.waiting", to_act=acting)
    if not scene.seats[view.seat].is_acting:
        return f"{scene.typed_prompt} {screen.text('ask.out_of_turn')}".strip()
    if len(moves) == 1:
        return screen.text("ask.only_move", move=screen.move(moves[0]))
    return scene.typed_prompt or screen.text("prompt.turn")


def show_help(screen: Screen, view: Any, *, may_end: bool) -> None:
    commands = ["hint", "undo", "score", "quit", *["end"] * may_end]
    lines = [*screen.display.typing_help(view, screen.words), screen.text("help.enter")]
    rows = [line.partition(": ")[::2] for line in lines]
    for command in commands:
        word = next(iter(screen.text(f"word.{command}").split()), command)
        rows.append((word, screen.text(f"help.{command}")))
    width = max(len(typed) for typed, _ in rows)
    if goal := screen.display.scene(view, screen.words).goal:
        screen.say(goal)
    for typed, meaning in rows:
        screen.say(meaning or typed, indent=f"  {typed if meaning else '':{width}}  ")
    screen.say(screen.text("help.suits", letters=listed(suit_letters(screen.words))))
