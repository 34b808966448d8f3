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
from cardrules.king._rules import SEATS
from cardrules.king._scoring import _IN_A_HAND


def limits(config: king.Config) -> Limits:
    scores = [_widest_scores(contract, config) for contract in config.schedule]
    # Each offer is bid and equalled, three seats pass, then counter, answer and declaration.
    talk = 2 * len(king.Direction) * config.max_bid + (SEATS - 1) + 3
    return Limits(
        deals=len(scores),
        moves=len(DECK) * len(scores) + talk * config.schedule.count(king.Contract.FESTA),
        least=sum(map(min, scores)),
        most=sum(map(max, scores)),
        total=sum(map(sum, scores)),
    )


def _widest_scores(contract: king.Contract, config: king.Config) -> tuple[int, ...]:
    """One seat takes all. In a festa, that is the buyer of the dearest offer down."""
    takes_all = (_IN_A_HAND[contract][0], 0, 0, 0)
    sale = king.Sale(owner=1, buyer=0, tricks=config.max_bid, direction="down")
    is_festa = contract is king.Contract.FESTA
    return king.score_hand(contract, takes_all, sale=sale if is_festa else None)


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
