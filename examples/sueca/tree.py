"""The ``Expandable`` protocol: what OpenSpiel needs to lay the game out as a tree."""

from collections.abc import Sequence
from dataclasses import replace

from cardrules import Card
from cardrules.envs import Limits

from . import rules
from .model import Config, State, View

MOST_DRAWS = 10
"""A deal of 60 points each scores nothing, so only an allowance for those can bound a match."""


def limits(config: Config) -> Limits:
    deals = 2 * config.games - 1 + MOST_DRAWS
    return Limits(deals=deals, moves=40 * deals, least=0, most=config.games - 1 + 4)


def redeal(state: State, deck: Sequence[Card]) -> State:
    hands = rules.dealt(deck)
    held = tuple(tuple(sorted(hand)) for hand in hands)
    return replace(state, hands=held, trump_card=hands[state.dealer][-1])


def view_text(view: View) -> str:
    return (
        f"deal {view.deal_number}, scores {view.scores}, trump {view.trump_card}\n"
        f"hand: {' '.join(map(str, view.hand))}\n"
        f"plays: {', '.join(map(str, view.plays))}"
    )
