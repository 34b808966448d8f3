"""President as a game tree: its bounds, and its views as text.

The text has no suits. The action ids have none, and the lowest suit is played for a seat, so a
suit would give away which others of that rank the seat lacks.
"""

import functools
from collections.abc import Iterable

import attrs

from cardrules import president
from cardrules._core.cards import DECK, Card
from cardrules.envs._dealing import dealt_places as dealt_places
from cardrules.envs._dealing import redeal as redeal
from cardrules.envs._expandable import Limits
from cardrules.envs._text import deal_text
from cardrules.president._config import MOST_PLAYERS, exchange_sizes, points_by_place

TABLE_SIZES = (3, MOST_PLAYERS)


def limits(config: president.Config) -> Limits:
    players, rounds = config.players, config.rounds
    assert rounds is not None
    points = points_by_place(config)
    # At worst each card is played alone, and every seat passes on it.
    moves = len(exchange_sizes(config)) + len(DECK) * (1 + players)
    return Limits(
        deals=rounds,
        moves=rounds * moves,
        least=rounds * min(points),
        most=rounds * max(points),
        total=rounds * sum(points),
        races=config.mode is president.Mode.QUICK,
    )


def with_an_end(config: president.Config, max_rounds: int) -> president.Config:
    return attrs.evolve(config, rounds=config.rounds or max_rounds)


def one_deal(view: president.View) -> president.Config:
    return attrs.evolve(view.config, rounds=1)


def stage_text(state: president.State) -> str:
    return f", {state.phase}"


def hand_text(cards: Iterable[Card], config: president.Config) -> str:
    return _ranks_text(cards)


def _ranks_text(cards: Iterable[Card]) -> str:
    return " ".join([str(card.rank) for card in president.by_strength(cards)])


def step_text(step: president.Move, config: president.Config) -> str:
    return _step_text(step)


@functools.cache
def _step_text(step: president.HistoryEntry | president.Move) -> str:
    match step:
        case president.Play() | president.Give():
            return f"{step.seat} {type(step).__name__.lower()} {_ranks_text(step.cards)}"
        case president.Pass():
            return str(step)
        case president.TrickClosed():
            return "closed"
    return f"{step.seat} {type(step).__name__.lower()}"


def view_text(view: president.View) -> str:
    facts = [f"opener {view.opener}, cards {' '.join(map(str, view.hand_sizes))}"]
    for exchange in view.exchanges:
        cards = hand_text(exchange.cards, view.config) if exchange.cards else "unseen"
        facts.append(f"{exchange.giver} to {exchange.receiver}: {cards}")
    return deal_text(view, facts, hand_text(view.hand, view.config), map(_step_text, view.history))
