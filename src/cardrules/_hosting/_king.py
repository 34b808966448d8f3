"""How a record of King begins: a position's lines, its length, and a deal's first events."""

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


def most_deals(config: king.Config) -> int | None:
    return len(config.schedule)


def unplayed_names(first: king.State) -> dict[str, str]:
    """Each contract but the one that the record starts in, with how to ask for it."""
    advice = "Choose the contract with schedule:, or with deal_number: in a position."
    return {each.value: advice for each in king.Contract if each.value != str(first.contract)}


def opening_events(first: king.State) -> tuple[king.Event, ...]:
    return (king.deal_event(first),)
