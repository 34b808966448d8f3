"""King as a game tree: its bounds, and its views as text."""

import functools
from collections.abc import Iterable

import attrs

from cardrules import king
from cardrules._core.cards import DECK, Card, cards_text
from cardrules.envs._dealing import dealt_places as dealt_places
from cardrules.envs._dealing import redeal as redeal
from cardrules.envs._expandable import Limits
from cardrules.envs._text import deal_text
from cardrules.king._internals import SEATS, TRICKS, prices_in


def limits(config: king.Config) -> Limits:
    least, most, total = zip(*[_bounds(each, config) for each in config.schedule], strict=True)
    # Each offer is bid and equalled, three seats pass, then counter, answer and declaration.
    talk = 2 * len(king.Direction) * config.max_bid + (SEATS - 1) + 3
    return Limits(
        deals=len(config.schedule),
        moves=len(DECK) * len(config.schedule) + talk * config.schedule.count(king.Contract.FESTA),
        least=sum(least),
        most=sum(most),
        total=sum(total),
    )


def _bounds(contract: king.Contract | king.Terms, config: king.Config) -> tuple[int, int, int]:
    """The least and the most that a seat can score in a hand, and what all four add up to."""
    if contract is not king.Contract.FESTA:
        prices = prices_in(contract)
        return prices.losses, prices.gains, prices.losses + prices.gains
    # The buyer of the dearest offer down takes every trick.
    sale = king.Sale(owner=1, buyer=0, tricks=config.max_bid, direction="down")
    scores = king.score_hand(contract, (TRICKS, 0, 0, 0), sale=sale)
    return min(scores), max(scores), sum(scores)


def one_deal(view: king.View) -> king.Config:
    return attrs.evolve(view.config, schedule=(view.contract,))


def stage_text(state: king.State) -> str:
    return f" ({state.contract}), {state.phase}"


def hand_text(cards: Iterable[Card], config: king.Config) -> str:
    return cards_text(sorted(cards))


def step_text(step: king.Move, config: king.Config) -> str:
    return _move_text(step)


_move_text = functools.cache(str)


def view_text(view: king.View) -> str:
    facts = [f"{view.contract}, first seat {view.first_seat}"]
    return deal_text(view, facts, hand_text(view.hand, view.config), map(_move_text, view.history))
