"""The order of steps when a card is played. The rules are in ``_rules``."""

from cardrules._core.cards import DECK
from cardrules._core.state import ONLY
from cardrules.king import _rules as rules
from cardrules.king._actions import Play
from cardrules.king._events import Events, Played, TrickWon
from cardrules.king._hand import finish_hand
from cardrules.king._offer import Direction
from cardrules.king._state import TALLY_BITS, Draft, State, last_plays

_NEXT_SEAT = (1, 2, 3, 0)
_ONE = tuple(1 << (TALLY_BITS * seat) for seat in range(rules.SEATS))


def play(state: State, move: Play, events: Events) -> Draft:
    """Most fields change with a card, so this fills a new draft and copies only the rest."""
    draft = Draft()
    draft._match = state._match
    draft._deal = deal = state._deal
    draft.phase = state.phase
    draft.is_over = False
    draft._tricks = state._tricks
    draft._taken = state._taken
    draft._trail = (state._trail, move)
    draft._live = live = state._live ^ move._mask
    draft._table = table = state._table | move._mask
    draft._led = led = state._led or move._suit
    if events is not None:
        events.append(Played(move.seat, move.card))
    seat = _NEXT_SEAT[move.seat]
    if table.bit_count() == 4:
        return _finish_trick(draft, events)
    forced = state._match.config.king_forced_on_hearts
    draft._playable = rules.follows(deal.dealt[seat] & live, led, deal.code, forced)
    draft.to_act = ONLY[seat]
    return draft


def _finish_trick(draft: Draft, events: Events) -> Draft:
    deal, live = draft._deal, draft._live
    best = rules.winning_card(draft._table, draft._led, deal.trumps)
    winner = deal.holders[best]
    hand = deal.dealt[winner] & live
    counted = rules.counted(deal.code, draft._table, hand.bit_count())
    if events is not None:
        events.append(_trick_won(draft, winner, best, counted))
    draft._tricks += _ONE[winner]
    draft._taken += _ONE[winner] * counted
    draft._table = draft._led = 0
    if rules.hand_is_over(deal.code, live, draft._match.config.stop_early):
        return finish_hand(draft, events)
    draft.to_act = ONLY[winner]
    draft._playable = rules.leads(hand, deal.code)
    return draft


def _trick_won(draft: Draft, winner: int, best: int, counted: int) -> TrickWon:
    deal, plays = draft._deal, last_plays(draft._trail, rules.SEATS)
    down = deal.declaration is not None and deal.declaration.direction is Direction.DOWN
    return TrickWon(
        seat=winner,
        number=rules.TRICKS - 1 - draft._live.bit_count() // rules.SEATS,
        leader=plays[0].seat,
        cards=tuple(each.card for each in plays),
        card=DECK[best],
        trumped=rules.suit_of(best) != draft._led,
        points=rules.score(deal.code, down, counted) - rules.score(deal.code, down, 0),
    )
