"""How a round begins and ends: the deal, the gifts and the score."""

import operator
from collections.abc import Iterable

from cardrules._core.bits import lowest_bit
from cardrules._core.cards import DECK, JOKERS, Card
from cardrules._core.dealing import DealLike, Hands, check_hands
from cardrules._core.match import Match
from cardrules._core.refusals import check_instance, wrong_type
from cardrules._core.state import ONLY
from cardrules.president._actions import End, Give
from cardrules.president._cards import cards_in, mask_of
from cardrules.president._config import Config, exchange_sizes
from cardrules.president._deal import Deal
from cardrules.president._events import Dealt, Events, MatchEnded, Scored
from cardrules.president._masks import pack
from cardrules.president._result import Result, result_of
from cardrules.president._state import Draft, State, draft_of, frozen
from cardrules.president._tables import table_for
from cardrules.president._turns import SEATS_IN


def new_game(
    config: Config = Config(), *, seed: int | None = None, deals: Iterable[DealLike] = ()
) -> State:
    """The first state of a match.

    ``seed`` is from 0 to ``2**256 - 1``. Leave it out for a real game: a small one can be
    guessed. ``deals[i]`` fixes round ``i`` with one hand for each seat, as cards or as text
    such as ``"3c Th As"``, and may use part of the deck.
    """
    if type(config) is not Config:
        raise wrong_type(config, "a president.Config")
    match: Match[Config, Result] = Match.start(
        config, seed, deals, players=config.players, length=config.rounds, check=check_deal
    )
    return frozen(begin_round(match, match.hands(deck_of(config)), (), None))


def deck_of(config: Config) -> tuple[Card, ...]:
    return DECK + JOKERS[: config.jokers]


def check_deal(config: Config, hands: Hands, deal_number: int, name: str) -> None:
    check_hands(hands, name, config.players, least_hand(config, deal_number), deck_of(config))


def least_hand(config: Config, deal_number: int) -> int:
    """P2, P27: after round 1, each seat needs enough cards for the exchange."""
    return max((2, *exchange_sizes(config))) if deal_number else 1


def begin_round(
    match: Match[Config, Result], hands: Hands, ranking: tuple[int, ...], events: Events
) -> Draft:
    table = table_for(match.config)
    draft = Draft()
    draft._match = match
    draft._deal = Deal.of(table, ranking, tuple(map(mask_of, hands)))
    draft._node = table.openings[False]
    draft.is_over = False
    draft.top = None
    draft._closed = draft._open = draft._out = ()
    draft._live = pack(match.config.jokers)
    draft._holding = draft._in_trick = (1 << len(hands)) - 1
    await_gift_or_opening(draft)
    if events is not None:
        events += (_dealt(match.deal_number, draft._deal), *draft._deal.exchanges)
    return draft


def deal_event(state: State) -> Dealt:
    """The event that began the current round. No :func:`step` reports the first round's."""
    check_instance(state, State)
    deal = state._deal
    first = deal if deal.start else Deal.of(deal.table, deal.ranking, deal.dealt)
    return _dealt(state.deal_number, first)


def _dealt(deal_number: int, deal: Deal) -> Dealt:
    hands = tuple(map(cards_in, deal.dealt))
    return Dealt(deal_number, hands, tuple(map(len, hands)), deal.opener)


def give(state: State, move: Give, events: Events) -> Draft:
    """P17: the answer to the first forced exchange that is still owed one."""
    draft = draft_of(state)
    draft._deal = state._deal.after_gift(move._mask)
    await_gift_or_opening(draft)
    if events is not None:
        events.append(draft._deal.exchanges[-1])
    return draft


def await_gift_or_opening(draft: Draft) -> None:
    if draft._deal.to_give:
        draft.to_act = ONLY[draft._deal.giver]
    else:
        await_opening(draft, draft._deal.opener)


def await_opening(draft: Draft, opener: int) -> None:
    """P5, P9, P19."""
    draft._in_trick = draft._holding
    draft.to_act = SEATS_IN[draft._holding] if draft._deal.table.is_quick else ONLY[opener]


def finish_round(draft: Draft, events: Events) -> Draft:
    """P14 to P16 and P28, then the next round or the end of the match."""
    match, config = draft._match, draft._match.config
    ranking = [lowest_bit(draft._holding)] * config.players  # One place stays that seat's.
    for out in draft._out:
        ranking[out.place] = out.seat
    penalised = tuple([out.seat for out in draft._out if out.penalised])
    result = result_of(config, match.deal_number, tuple(ranking), penalised)
    totals = map(operator.add, match.scores, result.scores)
    is_last = match.deal_number + 1 == config.rounds or reaches_target(config, totals)
    draft._match = match = match.scored(result, is_last=is_last)
    if events is not None:
        events.append(Scored(result, match.scores))
    if not is_last:
        return begin_round(match, match.hands(deck_of(config)), result.ranking, events)
    return _end_match(draft, events)


def reaches_target(config: Config, totals: Iterable[int]) -> bool:
    return config.target_score is not None and max(totals) >= config.target_score


def end(state: State, action: End, events: Events) -> Draft:
    """P18."""
    return _end_match(draft_of(state), events)


def _end_match(draft: Draft, events: Events) -> Draft:
    draft.is_over = True
    draft.to_act = ()
    if events is not None:
        events.append(MatchEnded(draft.scores, draft.winners))
    return draft
