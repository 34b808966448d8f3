"""A state as plain data, and back."""

from collections.abc import Mapping, Sequence
from typing import final

import attrs

from cardrules._core.cards import Card
from cardrules._core.errors import ConfigError, FormatError
from cardrules._core.snapshot import BaseSnapshot, common_fields, replay, rewind
from cardrules.king import _rules as rules
from cardrules.king._actions import Abandon, Move, Play
from cardrules.king._cards import cards_in, mask_of
from cardrules.king._config import Config
from cardrules.king._contracts import prices_in
from cardrules.king._engine import apply
from cardrules.king._hand import check_deal, first_state
from cardrules.king._scoring import Result, score_hand
from cardrules.king._state import State


@final
@attrs.frozen(kw_only=True)
class Snapshot(BaseSnapshot[Config, Result, Move | Abandon]):
    """A state as JSON and pickle store it: how its hand was dealt, and the moves since."""


def snapshot(state: State) -> Snapshot:
    """The state as plain data, with every hidden card and the seed."""
    dealt = tuple(map(cards_in, state._deal.dealt))
    last = state._match.last_result
    is_scored = last is not None and last.deal_number == state.deal_number
    ending = (Abandon(),) if state.is_over and not is_scored else ()
    return Snapshot(**common_fields(state), dealt=dealt, history=(*state.history, *ending))


def restore(snapshot: Snapshot) -> State:
    """The state again. Raises :class:`~cardrules.FormatError` unless its hand replays legally."""
    config = snapshot.config
    try:
        match, hands = rewind(
            snapshot,
            players=rules.SEATS,
            length=len(config.schedule),
            check=check_deal,
            is_position=False,
        )
    except ConfigError as error:
        raise FormatError(str(error)) from None
    for index, result in enumerate(snapshot.results):
        if not _is_sound(result, config):
            raise FormatError(f"results[{index}] is not how that hand of King can end.")
    return replay(
        first_state(match, tuple(map(mask_of, hands))), snapshot.history, snapshot.results, apply
    )


def _is_sound(result: Result, config: Config) -> bool:
    declared, sale = result.declaration, result.sale
    dealer = rules.dealer_of(config.first_dealer, result.deal_number)
    return (
        result.contract == config.schedule[result.deal_number]
        and _scores_fit(result)
        and result.first_seat == rules.first_seat(dealer, config.dealer_leads)
        and (sale is None or (declared is not None and sale.owner == result.first_seat))
        and (declared is None or declared.seat == (sale.buyer if sale else result.first_seat))
        and (declared is None or 0 <= declared.lead < rules.SEATS)
    )


def _scores_fit(result: Result) -> bool:
    prices, declared = prices_in(result.contract), result.declaration
    if prices.each:
        direction = declared.direction if declared else None
        try:
            scores = score_hand(
                result.contract, result.taken, direction=direction, sale=result.sale
            )
        except ConfigError:
            return False
        return result.scores == scores
    # Where prices differ, a count only sets bounds on a seat's score.
    rising = sorted(points for points in (*prices.by_trick, *prices.by_card) if points)
    return (
        declared is None
        and len(result.taken) == rules.SEATS
        and (sum(result.taken), sum(result.scores)) == (len(rising), sum(rising))
        and all(
            count >= 0 and sum(rising[:count]) <= score <= sum(rising[::-1][:count])
            for count, score in zip(result.taken, result.scores, strict=True)
        )
    )


def locate_cards(state: State) -> Mapping[int | str, Sequence[Card]]:
    """Each hand under its seat, then the cards that were ``played``."""
    piles: dict[int | str, Sequence[Card]] = dict(enumerate(state.hands))
    piles["played"] = tuple(move.card for move in state.history if type(move) is Play)
    return piles
