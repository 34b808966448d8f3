"""How a record of King begins: a position's lines, and a deal's first events."""

import attrs

from cardrules import king


@attrs.frozen
class PositionLines:
    """The keywords of ``position`` that a header can give, with their defaults."""

    deal_number: int = 0
    scores: tuple[int, ...] | None = None
    leader: int | None = None
    declaration: str | None = None
    sale: king.Sale | None = None
    taken: tuple[int, ...] | None = None


def position_lines(state: king.State) -> PositionLines:
    return PositionLines(
        deal_number=state.deal_number,
        scores=state.scores if any(state.scores) else None,
        leader=state.start.leader if state.start else None,
        declaration=str(state.declaration) if state.declaration else None,
        sale=state.sale,
        taken=state.taken if any(state.taken) else None,
    )


def opening_events(first: king.State) -> tuple[king.Event, ...]:
    return (king.deal_event(first),)
