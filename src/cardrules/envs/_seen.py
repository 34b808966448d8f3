"""A view as text, for OpenSpiel's information states.

President's text has no suits. Its action ids have none, and the lowest suit is played for a
seat, so a suit would give away which others of that rank the seat lacks.
"""

import functools
from collections.abc import Iterable

from cardrules import king, president
from cardrules._core.cards import Card


def cards_seen(game: object, cards: Iterable[Card]) -> str:
    if game is king:
        return " ".join(map(str, sorted(cards)))
    return " ".join([str(card.rank) for card in president.by_strength(cards)])


@functools.cache
def step_seen(step: president.HistoryEntry | president.Move | king.Move) -> str:
    match step:
        case president.Play() | president.Give():
            return f"{step.seat} {type(step).__name__.lower()} {cards_seen(president, step.cards)}"
        case president.Bound() | president.Skipped():
            return f"{step.seat} {type(step).__name__.lower()}"
        case president.TrickClosed():
            return "closed"
    return str(step)


def deal_seen(view: president.View | king.View) -> str:
    """All that the seat has seen of this deal, in order, with the public history last."""
    lines = [f"deal {view.deal_number}, scores {' '.join(map(str, view.scores))}"]
    if isinstance(view, king.View):
        lines.append(f"{view.contract}, first seat {view.first_seat}")
    else:
        lines.append(f"opener {view.opener}, cards {' '.join(map(str, view.hand_sizes))}")
        for exchange in view.exchanges:
            cards = cards_seen(president, exchange.cards) if exchange.cards else "unseen"
            lines.append(f"{exchange.giver} to {exchange.receiver}: {cards}")
    lines.append(f"hand: {cards_seen(view.game, view.hand)}")
    return "\n".join([*lines, f"history: {', '.join(map(step_seen, view.history))}"])
