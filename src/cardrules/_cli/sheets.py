"""What stands above and below a match: its options, and its score sheet."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from cardrules import AnyGame, Card, GameState, king, president
from cardrules._cli.screen import GLUE, Screen

_SEATS_ACROSS = 4
"""More titles than this do not fit in 80 columns."""


def heading(screen: Screen, game: AnyGame, config: Any, bots: Mapping[int, str]) -> None:
    """The game, who sits where, and each option that is not at its default."""
    screen.show([screen.rule(screen.text(f"label.{game.name}"))])
    seats = [
        glued(f"{seat} {name} ({bots[seat]})" if seat in bots else f"{seat} {name}")
        for seat, name in enumerate(screen.names)
    ]
    screen.say(screen.text("tell.seats", list=", ".join(seats)))
    for field in attrs.fields(game.Config):
        value = getattr(config, field.name)
        if value != field.default and (field.name, value) != ("turn_seconds", None):
            if value is None or isinstance(value, bool):
                value = screen.text(
                    {True: "label.yes", False: "label.no", None: "label.none"}[value]
                )
            option = screen.text(f"option.{field.name}")
            screen.say(screen.text("tell.option", option=option, value=value))


def glued(text: str) -> str:
    return text.replace(" ", GLUE)


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def in_order(game: AnyGame, cards: Iterable[Card], *, revolution: bool = False) -> Sequence[Card]:
    """As a player holds them."""
    if game.name == president.name:
        return president.by_strength(cards, revolution=revolution)
    return sorted(cards)


def score_sheet(screen: Screen, state: GameState) -> None:
    """A row for each finished deal, then the totals. It reads nothing hidden."""
    if not state.results:
        screen.say(screen.text("tell.no_scores"))
    elif isinstance(state, king.State):
        _king_sheet(screen, state.results, state.scores)
    elif isinstance(state, president.State):
        _title_sheet(screen, state.results, state.scores)


def _king_sheet(screen: Screen, results: Iterable[king.Result], totals: Sequence[int]) -> None:
    rows = [["", screen.text("label.contract"), *screen.names]]
    for result in results:
        number = str(result.deal_number + 1)
        rows.append([number, _contract(screen, result), *map(signed, result.scores)])
    screen.table([*rows, ["", screen.text("label.total"), *map(signed, totals)]], labels=2)


def _contract(screen: Screen, result: king.Result) -> str:
    if (declared := result.declaration) is None:
        return screen.language.contract(result.contract)
    key = "tell.festa.trumps" if declared.trump else "tell.festa"
    facts = {"owner": result.first_seat, "direction": declared.direction, "trump": declared.trump}
    return screen.text(key, **facts)


def _title_sheet(
    screen: Screen, results: Sequence[president.Result], totals: Sequence[int]
) -> None:
    players = len(totals)
    across = players if players <= _SEATS_ACROSS else -(-players // 2)
    for first in range(0, players, across):
        seats = slice(first, first + across)
        rows = [["", *screen.names[seats]]]
        for result in results:
            label = screen.text("label.round", round=result.deal_number + 1)
            rows.append([label, *map(screen.language.title, result.titles[seats])])
        screen.table([*rows, [screen.text("label.points"), *map(str, totals[seats])]], labels=1)
