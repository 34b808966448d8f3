"""King as a game tree: its bounds, and its views as text."""

import functools
from collections.abc import Iterable

import attrs

from cardrules._core.cards import DECK, Card, cards_text
from cardrules._core.game_tree import Limits, deal_text
from cardrules._core.game_tree import cards_dealt as cards_dealt
from cardrules._core.game_tree import dealt_places as dealt_places
from cardrules._core.game_tree import redeal as redeal
from cardrules.king._actions import Move
from cardrules.king._arithmetic import SEATS, TRICKS
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Terms, has_trumps, prices_in
from cardrules.king._offer import Direction, Sale
from cardrules.king._scoring import score_hand
from cardrules.king._state import State, View


def check_served(config: Config) -> None:
    """Every config is."""


def limits(config: Config) -> Limits:
    least, most, total = zip(*[_bounds(each, config) for each in config.schedule], strict=True)
    return Limits(
        deals=len(config.schedule),
        moves=sum([_most_moves(each, config) for each in config.schedule]),
        least=sum(least),
        most=sum(most),
        total=sum(total),
    )


def _most_moves(contract: Contract | Terms, config: Config) -> int:
    # Each offer is bid and equalled, three seats pass, then counter, answer and declaration.
    talk = 2 * len(Direction) * config.max_bid + (SEATS - 1) + 3
    is_chosen = config.free_order or has_trumps(contract)
    return is_chosen + (talk if contract is Contract.FESTA else 0) + len(DECK)


def _bounds(contract: Contract | Terms, config: Config) -> tuple[int, int, int]:
    """The least and the most that a seat can score in a hand, and what all four add up to."""
    if contract is not Contract.FESTA:
        prices = prices_in(contract)
        return prices.losses, prices.gains, prices.losses + prices.gains
    # The buyer of the dearest offer down takes every trick.
    sale = Sale(owner=1, buyer=0, tricks=config.max_bid, direction="down")
    scores = score_hand(contract, (TRICKS, 0, 0, 0), sale=sale)
    return min(scores), max(scores), sum(scores)


def table_sizes(config: Config) -> tuple[int, int]:
    return SEATS, SEATS


def with_an_end(config: Config, max_rounds: int) -> Config:
    """Every match ends with its schedule."""
    return config


def one_deal(view: View) -> tuple[Config, Limits]:
    """Where seats choose, the ids and arrays depend on the whole schedule, and so that stays."""
    config = view.config
    possible = (view.contract,) if view.contract else view._round.choices
    least, most, totals = zip(*[_bounds(each, config) for each in possible], strict=True)
    bounds = Limits(
        deals=1,
        moves=max([_most_moves(each, config) for each in possible]),
        least=min(least),
        most=max(most),
        total=totals[0] if len(set(totals)) == 1 else None,
    )
    has_choices = config.free_order or any(map(has_trumps, config.schedule))
    return config if has_choices else attrs.evolve(config, schedule=possible), bounds


def stage_text(state: State) -> str:
    return f" ({state.contract}), {state.phase}" if state.contract else f", {state.phase}"


def hand_text(cards: Iterable[Card], config: Config) -> str:
    return cards_text(sorted(cards))


def move_text(move: Move, config: Config) -> str:
    return _move_text(move)


_move_text = functools.cache(str)


def sees(state: State, move: Move, seat: int | None) -> bool:
    """Every move is made in the open."""
    return True


def view_text(view: View) -> str:
    """In a free order, the contract is in the history, as the move that chose it."""
    config = view.config
    earlier = " ".join(["free order, after:", *map(str, view.previous_contracts)])
    facts = [f"{earlier if config.free_order else view.contract}, first seat {view.first_seat}"]
    return deal_text(view, facts, hand_text(view.hand, config), map(_move_text, view.history))
