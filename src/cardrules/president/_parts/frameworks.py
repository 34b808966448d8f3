"""President as a game tree: its bounds, and its views as text.

The text tells apart only what the action ids do. An id plays the lowest of the cards that count as
the same, so naming that suit, or that joker, would give away which others the seat lacks.
"""

import functools
from collections.abc import Iterable

import attrs

from cardrules._core.cards import Card
from cardrules._core.errors import ConfigError
from cardrules._core.game_tree import Limits, deal_text
from cardrules._core.game_tree import cards_dealt as cards_dealt
from cardrules._core.game_tree import dealt_places as dealt_places
from cardrules._core.game_tree import redeal as redeal
from cardrules.president._actions import Give, Move, Play
from cardrules.president._config import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Config,
    Mode,
    exchange_sizes,
    pack_of,
    points_by_place,
    suits_matter,
)
from cardrules.president._events import Discarded, HandedOn, PassedOver, TrickClosed
from cardrules.president._pack import by_strength
from cardrules.president._round import HistoryEntry, Phase
from cardrules.president._state import State, View


def check_served(config: Config) -> None:
    if config.jump_in:
        raise ConfigError(
            "The environments ask only the seat whose turn it is, so they cannot serve jump_in."
        )


def limits(config: Config) -> Limits:
    rounds, target, points = config.rounds, config.target_score, points_by_place(config)
    assert rounds is not None
    fewest_rounds, most = rounds, rounds * max(points)
    if target is not None and most >= target:
        fewest_rounds = -(-target // max(points))
        most = min(most, target - 1 + max(points))
    least = min(fewest_rounds * min(points), rounds * min(points))
    # At worst each card is played alone, and every seat passes on it.
    cards = config.hand_size * config.players if config.hand_size else len(pack_of(config).deck)
    moves = len(exchange_sizes(config)) + cards * (1 + config.players)
    if config.house_rules:  # After each play, a rule may hand on all the cards that are left.
        moves += cards * (cards - 1) // 2
    return Limits(
        deals=rounds,
        moves=rounds * moves,
        least=least,
        most=max(most, least + 1),  # OpenSpiel wants a range, even if all places score alike.
        total=rounds * sum(points) if fewest_rounds == rounds or not sum(points) else None,
        races=config.mode is Mode.QUICK,
    )


def table_sizes(config: Config) -> tuple[int, int]:
    return FEWEST_PLAYERS, MOST_PLAYERS


def with_an_end(config: Config, max_rounds: int) -> Config:
    return attrs.evolve(config, rounds=config.rounds or max_rounds)


def one_deal(view: View) -> tuple[Config, Limits]:
    config = attrs.evolve(view.config, rounds=1)
    return config, limits(config)


def stage_text(state: State) -> str:
    return f", {state.phase}"


def hand_text(cards: Iterable[Card], config: Config) -> str:
    return _cards_text(cards, suits_matter(config))


def _cards_text(cards: Iterable[Card], by_suit: bool) -> str:
    ordered = by_strength(cards)
    return " ".join(["X" if it.is_joker else str(it if by_suit else it.rank) for it in ordered])


def move_text(move: Move, config: Config) -> str:
    return _step_text(move, suits_matter(config))


def sees(state: State, move: Move, seat: int | None) -> bool:
    """A gift, unless it is a discard, is seen by its two seats only."""
    if state.phase in (Phase.PLAY, Phase.DISCARD):
        return True
    return seat in (move.seat, state._round.pending[0].receiver)


@functools.lru_cache(maxsize=1 << 14)
def _step_text(step: HistoryEntry | Move, by_suit: bool) -> str:
    match step:
        case Play(seat, cards, stand_ins) if stand_ins and by_suit:
            return f"{seat} play {_cards_text(cards, by_suit)} as {_cards_text(stand_ins, by_suit)}"
        case Play() | Give() | Discarded():
            return f"{step.seat} {type(step).__name__.lower()} {_cards_text(step.cards, by_suit)}"
        case HandedOn(giver, receiver, cards):
            return f"{giver} to {receiver} {_cards_text(cards, by_suit) if cards else 'unseen'}"
        case TrickClosed():
            return "closed"
        case PassedOver():
            return f"{step.seat} passed over"
    return f"{step.seat} {type(step).__name__.lower()}"


def view_text(view: View) -> str:
    by_suit = suits_matter(view.config)
    facts = [f"opener {view.opener}, cards {' '.join(map(str, view.hand_sizes))}"]
    for exchange in view.exchanges:
        cards = _cards_text(exchange.cards, by_suit) if exchange.cards else "unseen"
        facts.append(f"{exchange.giver} to {exchange.receiver}: {cards}")
    if view.forfeited:
        facts.append(f"forfeited: {_cards_text(view.forfeited, by_suit)}")
    steps = [_step_text(step, by_suit) for step in view.history]
    return deal_text(view, facts, _cards_text(view.hand, by_suit), steps)
