"""A state as plain data, and back."""

from collections.abc import Mapping, Sequence
from typing import final

import attrs

from cardrules._core.cards import Card
from cardrules._core.errors import ConfigError, FormatError
from cardrules._core.refusals import check_instance
from cardrules._core.snapshot import BaseSnapshot, common_fields, replay, rewind
from cardrules.king._actions import Abandon, Move, Play
from cardrules.king._arithmetic import SEATS
from cardrules.king._choosing import checked_earlier
from cardrules.king._config import Config, first_seat_in
from cardrules.king._contracts import Contract, Terms, has_trumps
from cardrules.king._engine import apply, check_deal
from cardrules.king._events import Start
from cardrules.king._pack import PACK
from cardrules.king._position import first_state
from cardrules.king._scoring import Result, scores_fit, widest_score
from cardrules.king._state import State


@final
@attrs.frozen(kw_only=True)
class Snapshot(BaseSnapshot[Config, Result, Move | Abandon]):
    """A state as JSON and pickle store it: how its hand was dealt, and the moves since."""

    start: Start | None = None
    """Set where the hand began at a :func:`position`."""
    previous_contracts: tuple[Contract | Terms, ...] = ()
    """In a free order, what was chosen for each hand before this one."""


def snapshot(state: State) -> Snapshot:
    """The state as plain data, with every hidden card and the seed."""
    check_instance(state, State)
    dealt = tuple(map(PACK.cards_in, state._hands))
    last = state.last_result
    is_scored = last is not None and last.deal_number == state.deal_number
    ending = (Abandon(),) if state.is_over and not is_scored else ()
    return Snapshot(
        **common_fields(state),
        dealt=dealt,
        start=state.start,
        previous_contracts=state.previous_contracts,
        history=(*state.history, *ending),
    )


def restore(snapshot: Snapshot) -> State:
    """The state again. Raises :class:`~cardrules.FormatError` unless its hand replays legally."""
    check_instance(snapshot, Snapshot)
    config = snapshot.config
    try:
        match, hands = rewind(
            snapshot,
            players=SEATS,
            length=len(config.schedule),
            widest=max(map(widest_score, config.schedule)),
            check=check_deal,
            is_position=snapshot.start is not None,
        )
        earlier = checked_earlier(config, match.deal_number, snapshot.previous_contracts)
        first = first_state(match, hands, earlier, snapshot.start)
    except ConfigError as error:
        raise FormatError(str(error)) from None
    for index, result in enumerate(snapshot.results):
        if not _is_sound(result, config, earlier):
            raise FormatError(f"results[{index}] is not how that hand of King can end.")
    return replay(first, snapshot.history, snapshot.results, apply)


def _is_sound(result: Result, config: Config, earlier: tuple[Contract | Terms, ...]) -> bool:
    """The current hand's own result is not judged by its contract, since it is played again."""
    known = earlier if config.free_order else config.schedule
    declared, sale = result.declaration, result.sale
    return (
        (result.deal_number >= len(known) or result.contract == known[result.deal_number])
        and scores_fit(result)
        and result.first_seat == first_seat_in(config, result.deal_number)
        and (sale is None or (declared is not None and sale.owner == result.first_seat))
        and (declared is None or declared.seat == (sale.buyer if sale else result.first_seat))
        and (has_trumps(result.contract) or result.trump is (declared and declared.trump))
        and (declared is None or 0 <= declared.lead < SEATS)
    )


def locate_cards(state: State) -> Mapping[int | str, Sequence[Card]]:
    """Each hand under its seat, then the cards that were ``played``."""
    check_instance(state, State)
    piles: dict[int | str, Sequence[Card]] = dict(enumerate(state.hands))
    earlier = state.start.played if state.start else ()
    piles["played"] = (*earlier, *(move.card for move in state.history if type(move) is Play))
    return piles
