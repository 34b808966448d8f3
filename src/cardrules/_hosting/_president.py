"""How a record of President begins: a position's lines, its length, and a deal's first events."""

import attrs

from cardrules import president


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


def position_lines(state: president.State) -> PositionLines:
    return PositionLines(
        deal_number=state.deal_number,
        scores=state.scores if any(state.scores) else None,
        ranking=president.view(state, None).previous_ranking,
        finished=tuple(out.seat for out in state.finished),
        penalised=tuple(out.seat for out in state.finished if out.penalised),
        opener=state.opener,
        revolution=state.revolution,
    )


def most_deals(config: president.Config) -> int | None:
    return config.rounds


def opening_events(first: president.State) -> tuple[president.Event, ...]:
    """The deal, and the cards that then change hands with no seat's say."""
    return (president.deal_event(first), *first.exchanges)
