"""What decides the rest of a hand."""

from collections.abc import Hashable

from cardrules._core.refusals import wrong_type
from cardrules.king._state import Phase, State


def transposition_key(state: State) -> Hashable:
    """Equal for states whose hands have the same future, however they were reached.

    Until the hand ends, two states with one key accept the same actions and have one key again
    after each. They end it with the same scores. The key holds every seat's cards, so never send
    it to a player. It holds neither the seed nor the later deals.
    """
    if type(state) is not State:
        raise wrong_type(state, "a king.State")
    match, deal, live = state._match, state._deal, state._live
    sheet = (match.config, match.deal_number, match.scores)
    if state.is_over:
        return sheet
    live_at_lead, unfallen, _, _, points = state._tally
    hands = tuple([dealt & live for dealt in deal.dealt])
    if state._turn is None:
        return (*sheet, hands, state.to_act, points, *_bargaining(state))
    table, declared = deal.table, deal.auction.declaration
    at_stake = (live_at_lead ^ live) & table.prices.cards
    trick = (state._turn._led, state._best and (state._best.seat, state._best._bit), at_stake)
    way = (declared and declared.direction, table.trumps)
    return (*sheet, hands, state.to_act, points, *way, unfallen, *trick)


def _bargaining(state: State) -> tuple[Hashable, ...]:
    auction = state._deal.auction
    if state.phase is Phase.DECLARE:
        return state.phase, auction.sale and auction.sale.direction
    return state.phase, auction.passed, auction.high_bid, auction.counter
