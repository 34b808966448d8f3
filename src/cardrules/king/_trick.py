"""The order of steps when a card is played. What may be played is looked up in ``_tables``."""

import functools

from cardrules._core.state import ONLY
from cardrules.king import _rules as rules
from cardrules.king._actions import Play
from cardrules.king._cards import other_suits
from cardrules.king._events import Events, Played, TrickWon
from cardrules.king._hand import finish_hand, frozen
from cardrules.king._state import Counts, Draft, State, Tally

_NEXT_SEAT = (1, 2, 3, 0)


def play(state: State, move: Play, events: Events) -> State:
    """Most fields change with a card, so this fills a new draft and copies only the rest."""
    if events is not None:
        events.append(Played(move.seat, move.card))
    draft = Draft()
    draft._match = state._match
    draft._deal = deal = state._deal
    draft.phase = state.phase
    draft.is_over = False
    draft.history = state.history + (move,)  # noqa: RUF005  # Unpacking is slower.
    draft._live = live = state._live ^ move._mask
    turn, seat = state._turn, _NEXT_SEAT[move.seat]
    assert turn is not None
    if seat == state._leader:
        best = move if move._mask & turn.winning else state._best
        assert best is not None
        return _finish_trick(draft, state._tally, best, events)
    if move._mask & turn.winning:
        draft._best, turn = move, turn.after.get(move._bit) or turn.following(move._bit)
    else:
        draft._best = state._best
    playable = deal.dealt[seat] & live
    for demanded in turn.masks:  # This is turn.playable, which is too slow to call at every card.
        playable = playable & demanded or playable
    draft._playable = playable
    draft._turn = turn
    draft._leader = state._leader
    draft._tally = state._tally
    draft.to_act = ONLY[seat]
    draft.__class__ = State
    return draft  # type: ignore[return-value]


def _finish_trick(draft: Draft, tally: Tally, best: Play, events: Events) -> State:
    deal, live, winner = draft._deal, draft._live, best.seat
    table, hand = deal.table, deal.dealt[winner] & live
    live_before, unfallen, tricks_won, taken, points = tally
    cards, number, prices = live_before ^ live, rules.TRICKS - 1 - hand.bit_count(), table.prices
    gain = 0
    if prices.by_trick[number] or cards & prices.cards:
        counted = rules.counted(prices, cards, number)
        gain = counted * prices.each or rules.gain(prices, cards, number)
        taken, points = _plus(taken, winner, counted), _plus(points, winner, gain)
    if cards & unfallen:
        unfallen &= other_suits(cards)
    draft._tally = (live, unfallen, _one_more(tricks_won)[winner], taken, points)
    draft._leader, draft._best = winner, None
    if events is not None:
        events.append(_trick_won(draft, best, number, gain))
    if not live & table.needed:
        return frozen(finish_hand(draft, events))
    draft._turn = turn = table.leads.get(unfallen) or table.lead(unfallen)
    draft._playable = turn.playable(hand) if turn.masks else hand
    draft.to_act = ONLY[winner]
    draft.__class__ = State
    return draft  # type: ignore[return-value]


def _plus(counts: Counts, seat: int, more: int) -> Counts:
    a, b, c, d = counts
    if seat < 2:
        return (a, b + more, c, d) if seat else (a + more, b, c, d)
    return (a, b, c + more, d) if seat == 2 else (a, b, c, d + more)


@functools.cache
def _one_more(tricks_won: Counts) -> tuple[Counts, ...]:
    """The seats' tricks after the next one, by its winner. There are only 1,820 such counts."""
    return tuple([_plus(tricks_won, seat, 1) for seat in range(rules.SEATS)])


def _trick_won(draft: Draft, best: Play, number: int, points: int) -> TrickWon:
    plays = [move for move in draft.history[-rules.SEATS :] if type(move) is Play]
    return TrickWon(
        seat=best.seat,
        number=number,
        leader=plays[0].seat,
        cards=tuple([each.card for each in plays]),
        card=best.card,
        trumped=best._suit != plays[0]._suit,
        points=points,
    )
