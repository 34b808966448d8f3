"""The end of a trick: its points, and then the next lead or the end of the hand."""

from cardrules._core.state import ONLY
from cardrules.king import _rules as rules
from cardrules.king._actions import Play
from cardrules.king._cards import other_suits
from cardrules.king._hand import finish_hand, frozen
from cardrules.king._state import Counts, Draft, State


def finish_trick(before: State, draft: Draft, best: Play | None) -> State:
    """Fills the rest of a draft whose trick has its fourth card."""
    assert best is not None
    deal, live, winner = draft._deal, draft._live, best.seat
    table, hand = deal.table, deal.dealt[winner] & live
    live_before, unfallen, tricks_won, taken, points = before._tally
    cards, number, prices = live_before ^ live, rules.TRICKS - 1 - hand.bit_count(), table.prices
    if prices.by_trick[number] or cards & prices.cards:
        counted = rules.counted(prices, cards, number)
        gain = counted * prices.each or rules.gain(prices, cards, number)
        taken, points = _plus(taken, winner, counted), _plus(points, winner, gain)
    if cards & unfallen:
        unfallen &= other_suits(cards)
    draft._tally = (live, unfallen, _plus(tricks_won, winner, 1), taken, points)
    draft._closed = before._closed + draft.trick
    draft.trick, draft._best = (), None
    if not live & table.needed:
        return frozen(finish_hand(draft))
    draft._turn = turn = table.leads.get(unfallen) or table.lead(unfallen)
    draft._playable = (hand & turn.only or hand) if turn.only else turn.playable(hand)
    draft.to_act = ONLY[winner]
    draft.__class__ = State
    return draft  # type: ignore[return-value]


def _plus(counts: Counts, seat: int, more: int) -> Counts:
    changed = [*counts]
    changed[seat] += more
    return tuple(changed)
