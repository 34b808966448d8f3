"""What JSON and records must know of King, beyond its classes' fields."""

import attrs

from cardrules.king._actions import Choose
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Terms
from cardrules.king._engine import deal_event
from cardrules.king._events import Event
from cardrules.king._offer import Direction, Sale
from cardrules.king._sheet_rows import SheetRefusal
from cardrules.king._state import State

DETAIL_TYPES = {"direction": Direction, "choices": tuple[Contract | Terms, ...]}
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
    choice: str | None = None
    previous_contracts: tuple[str, ...] = ()


def position_lines(state: State) -> PositionLines:
    moves = (state.start and state.start.choice, *state.history)
    return PositionLines(
        deal_number=state.deal_number,
        scores=state.scores if any(state.scores) else None,
        leader=state.start.leader if state.start else None,
        declaration=str(state.declaration) if state.declaration else None,
        sale=state.sale,
        taken=state.taken if any(state.taken) else None,
        choice=next((str(move) for move in moves if isinstance(move, Choose)), None),
        previous_contracts=tuple(map(str, state.previous_contracts)),
    )


def most_deals(config: Config) -> int | None:
    return len(config.schedule)


def unplayed_names(first: State) -> dict[str, str]:
    """Each contract but those that the record may start in, with how to ask for it."""
    possible = set(map(str, [first.contract] if first.contract else first.remaining))
    advice = "Choose the contract with schedule:, or with deal_number: in a position."
    return {each.value: advice for each in Contract if each.value not in possible}


def opening_events(first: State) -> tuple[Event, ...]:
    return (deal_event(first),)
