"""What JSON and records must know of President, beyond its classes' fields."""

import inspect
from enum import StrEnum

import attrs

from cardrules._core.cards import Card
from cardrules._core.house_rules import built_in_rules
from cardrules.president._config import Config
from cardrules.president._engine import deal_event
from cardrules.president._events import Event
from cardrules.president._snapshot import locate_cards
from cardrules.president._state import State
from cardrules.president.rules import Rule

DETAIL_TYPES = {"stand_ins": tuple[Card, ...]}
MORE_CODES: tuple[StrEnum, ...] = tuple(
    code
    for rule in built_in_rules(Rule)
    for _, codes in inspect.getmembers(inspect.getmodule(rule), inspect.isclass)
    if issubclass(codes, StrEnum) and codes.__module__ == rule.__module__
    for code in codes
)
"""The codes that our house rules refuse with, each of which is declared in its rule's file."""


@attrs.frozen
class PositionLines:
    """The keywords of ``position`` that a header can give, with their defaults."""

    deal_number: int = 0
    scores: tuple[int, ...] | None = None
    ranking: tuple[int, ...] = ()
    finished: tuple[int, ...] = ()
    penalised: tuple[int, ...] = ()
    opener: int | None = None
    revolution: bool = False
    clockwise: bool = True
    unseen: tuple[Card, ...] = ()
    """A record names every card that is set aside, so without this line none is."""


def position_lines(state: State) -> PositionLines:
    return PositionLines(
        deal_number=state.deal_number,
        scores=state.scores if any(state.scores) else None,
        ranking=state.previous_ranking,
        finished=tuple(out.seat for out in state.finished),
        penalised=tuple(out.seat for out in state.finished if out.penalised),
        opener=state.opener,
        revolution=state.revolution,
        clockwise=state.clockwise,
        unseen=tuple(locate_cards(state)["undealt"]) if state.config.hand_size else (),
    )


def most_deals(config: Config) -> int | None:
    return config.rounds


def opening_events(first: State) -> tuple[Event, ...]:
    """The deal, and the cards that then change hands with no seat's say."""
    return (deal_event(first), *first.exchanges)


def unplayed_names(first: State) -> dict[str, str]:
    """Every round is played alike, so only presets and house rules have names."""
    return {}
