"""King as a game tree: its bounds, and its views as text."""

import functools
from collections.abc import Iterable

import attrs

from cardrules._core.cards import DECK, Card, cards_text
from cardrules._core.game_tree import Limits, deal_text
from cardrules._core.game_tree import dealt_places as dealt_places
from cardrules._core.game_tree import redeal as redeal
from cardrules.king._actions import Move
from cardrules.king._arithmetic import SEATS, TRICKS
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Terms, prices_in
from cardrules.king._offer import Direction, Sale
from cardrules.king._scoring import score_hand
from cardrules.king._state import State, View


def limits(config: Config) -> Limits:
    least, most, total = zip(*[_bounds(each, config) for each in config.schedule], strict=True)
    # Each offer is bid and equalled, three seats pass, then counter, answer and declaration.
    talk = 2 * len(Direction) * config.max_bid + (SEATS - 1) + 3
    return Limits(
        deals=len(config.schedule),
        moves=len(DECK) * len(config.schedule) + talk * config.schedule.count(Contract.FESTA),
        least=sum(least),
        most=sum(most),
        total=sum(total),
    )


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


def one_deal(view: View) -> Config:
    return attrs.evolve(view.config, schedule=(view.contract,))


def stage_text(state: State) -> str:
    return f" ({state.contract}), {state.phase}"


def hand_text(cards: Iterable[Card], config: Config) -> str:
    return cards_text(sorted(cards))


def move_text(move: Move, config: Config) -> str:
    return _move_text(move)


_move_text = functools.cache(str)


def view_text(view: View) -> str:
    facts = [f"{view.contract}, first seat {view.first_seat}"]
    return deal_text(view, facts, hand_text(view.hand, view.config), map(_move_text, view.history))
