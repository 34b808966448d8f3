"""A state as plain data, and back."""

from collections.abc import Mapping, Sequence
from typing import final

import attrs

from cardrules._core.cards import Card
from cardrules._core.errors import ConfigError, FormatError
from cardrules._core.pack import together, without
from cardrules._core.refusals import check_instance
from cardrules._core.snapshot import BaseSnapshot, common_fields, replay, rewind
from cardrules.president._actions import Action, Play
from cardrules.president._config import Config, points_by_place, reaches_target
from cardrules.president._engine import apply, check_deal, result_of
from cardrules.president._events import Discarded, Result
from cardrules.president._position import first_state
from cardrules.president._round import Start
from cardrules.president._state import State


@final
@attrs.frozen(kw_only=True)
class Snapshot(BaseSnapshot[Config, Result, Action]):
    """A state as JSON and pickle store it: how its round began, and the actions since."""

    previous_ranking: tuple[int, ...]
    """The seats from first to last in the round before. Empty in round 1."""
    start: Start | None = None
    """Set where the round began at a :func:`position`."""


def snapshot(state: State) -> Snapshot:
    """The state as plain data, with every hidden card and the seed."""
    check_instance(state, State)
    return Snapshot(
        **common_fields(state),
        dealt=tuple([state._round.pack.cards_in(hand.dealt) for hand in state._hands]),
        history=state.history,
        previous_ranking=state.previous_ranking,
        start=state.start,
    )


def restore(snapshot: Snapshot) -> State:
    """The state again. Raises :class:`~cardrules.FormatError` unless its round replays legally."""
    check_instance(snapshot, Snapshot)
    try:
        first = _first_state(snapshot)
    except ConfigError as error:
        raise FormatError(str(error)) from None
    return replay(first, snapshot.history, snapshot.results, apply)


def _first_state(snapshot: Snapshot) -> State:
    config, ranking, start = snapshot.config, snapshot.previous_ranking, snapshot.start
    match, hands = rewind(
        snapshot,
        players=config.players,
        length=config.rounds,
        widest=max(map(abs, points_by_place(config))),
        check=check_deal,
        is_position=start is not None,
    )
    is_ranked = match.deal_number and (ranking or not start)
    seats = list(range(config.players)) if is_ranked else []
    for index, result in enumerate(snapshot.results):
        if not _is_sound(config, result):
            raise FormatError(f"results[{index}] is not how a round of President can end.")
    before = match.results.last
    if sorted(ranking) != seats or (before and before.ranking != ranking):
        raise FormatError("previous_ranking must be the ranking of the round before, if any.")
    if reaches_target(config, match.scores):
        raise FormatError("scores reached target_score before this round, so it was never dealt.")
    return first_state(match, hands, ranking, start)


def _is_sound(config: Config, result: Result) -> bool:
    if sorted(result.ranking) != list(range(config.players)):
        return False
    from_the_bottom = tuple(reversed(result.ranking[1:]))
    penalised = from_the_bottom[: len(result.penalised)]
    return result == result_of(config, result.deal_number, result.ranking, penalised)


def locate_cards(state: State) -> Mapping[int | str, Sequence[Card]]:
    """Each hand under its seat, then the cards that were ``played`` and those ``undealt``.

    Discards count as played. Under ``president_falls`` a fallen seat's cards are ``forfeited``.
    """
    check_instance(state, State)
    round, pack = state._round, state._round.pack
    shown = [c for it in round.history if isinstance(it, Play | Discarded) for c in it.cards]
    dealt = together([round.gone_before, *(hand.dealt for hand in state._hands)])
    piles: dict[int | str, Sequence[Card]] = dict(enumerate(state.hands))
    piles["played"] = (*pack.cards_in(round.gone_before), *shown)
    piles["undealt"] = pack.cards_in(without(pack.whole, dealt))
    if state.config.president_falls:
        lost = [round.forfeited(*each) for each in enumerate(state._hands)]
        piles["forfeited"] = pack.cards_in(together(lost))
    return piles
