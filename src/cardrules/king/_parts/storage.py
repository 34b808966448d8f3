"""What JSON and records must know of King, beyond its classes' fields."""

import attrs

from cardrules.king._config import Config
from cardrules.king._contracts import Contract
from cardrules.king._engine import deal_event
from cardrules.king._events import Event
from cardrules.king._offer import Direction, Sale
from cardrules.king._sheet_rows import SheetRefusal
from cardrules.king._state import State

DETAIL_TYPES = {"direction": Direction}
MORE_CODES = tuple(SheetRefusal)


@attrs.frozen
class PositionLines:
    """The keywords of ``position`` that a header can give, with their defaults."""

    deal_number: int = 0
    scores: tuple[int, ...] | None = None
    leader: int | None = None
    declaration: str | None = None
    sale: Sale | None = None
    taken: tuple[int, ...] | None = None


def position_lines(state: State) -> PositionLines:
    return PositionLines(
        deal_number=state.deal_number,
        scores=state.scores if any(state.scores) else None,
        leader=state.start.leader if state.start else None,
        declaration=str(state.declaration) if state.declaration else None,
        sale=state.sale,
        taken=state.taken if any(state.taken) else None,
    )


def most_deals(config: Config) -> int | None:
    return len(config.schedule)


def unplayed_names(first: State) -> dict[str, str]:
    """Each contract but the one that the record starts in, with how to ask for it."""
    advice = "Choose the contract with schedule:, or with deal_number: in a position."
    return {each.value: advice for each in Contract if each.value != str(first.contract)}


def opening_events(first: State) -> tuple[Event, ...]:
    return (deal_event(first),)
