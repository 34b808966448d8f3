"""A view from what one player saw. ``cardrules._core.witness`` explains how."""

from collections.abc import Iterable

from cardrules._core.cards import Card
from cardrules._core.dealing import read_hand
from cardrules._core.errors import ConfigError, FormatError
from cardrules._core.numbers import checked_whole
from cardrules._core.witness import ENDS_THE_DEAL, NEEDS_THE_MOVE, last_view, steps_of
from cardrules.king import _rules as rules
from cardrules.king._actions import Action, Play, Timeout, parse_action
from cardrules.king._cards import cards_in, mask_of
from cardrules.king._config import Config
from cardrules.king._engine import apply
from cardrules.king._hand import first_state, frozen
from cardrules.king._position import match_of
from cardrules.king._state import State, draft_of
from cardrules.king._view import View, view


def view_from(
    config: Config,
    seat: int,
    hand: Iterable[Card | str] | str,
    history: Iterable[Action | str] | str = (),
    *,
    deal_number: int = 0,
    scores: Iterable[int] | None = None,
) -> View:
    """The view of a seat that was dealt ``hand`` and then saw ``history``, its own moves included.

    No other hand need be known. A history that cannot have happened raises
    :class:`~cardrules.FormatError`, at the move that shows it. ``last_result`` is ``None`` until
    the match is over.

    >>> hand = "2c 3c 4c 5c 6c 2d 3d 4d 5d 2h 3h 9s As"
    >>> seen = view_from(Config(), 2, hand, ["1 play Ks"])
    >>> [str(move) for move in seen.legal_actions]
    ['2 play 9s', '2 play As']
    """
    match = match_of(config, 0, deal_number, scores)
    seat, cards = checked_whole("seat", seat, 0, rules.SEATS - 1), read_hand(hand, "hand")
    if len(cards) != rules.TRICKS or cards[-1].is_joker:
        raise ConfigError(f"hand takes the {rules.TRICKS} cards that were dealt, with no joker.")
    own, steps = mask_of(cards), steps_of(history)
    others = cards_in(rules.ALL_CARDS ^ own)
    dealt = [mask_of(others[first :: rules.SEATS - 1]) for first in range(rules.SEATS - 1)]
    dealt.insert(seat, own)

    def advance(state: State, index: int) -> State:
        step = steps[index]
        action: Action = parse_action(step) if isinstance(step, str) else step  # type: ignore[assignment]
        if type(action) is Timeout:
            raise FormatError(NEEDS_THE_MOVE)
        if type(action) is Play and action.seat != seat and state.to_act == (action.seat,):
            state = _ready_for(state, action, own)
        after = apply(state, action)
        if after.deal_number != state.deal_number:
            raise FormatError(ENDS_THE_DEAL)
        return after

    first = first_state(match, tuple(dealt))
    seen: View = last_view(first, steps, advance, lambda state: view(state, seat))
    return seen


def _ready_for(state: State, play: Play, own: int) -> State:
    """The state with the card in its player's made-up hand, and free to be played."""
    if not play._mask & state._live:
        raise FormatError(f"{play.card} has already been played.")
    if play._mask & own:
        raise FormatError(f"{play.card} is in the seat's own hand.")
    dealt = list(state._deal.dealt)
    holder = next(seat for seat, cards in enumerate(dealt) if cards & play._mask)
    hand = dealt[play.seat] & state._live
    swapped = play._mask | hand & -hand
    dealt[holder] ^= swapped
    dealt[play.seat] ^= swapped
    draft = draft_of(state)
    draft._deal = state._deal.with_hands(tuple(dealt))
    draft._playable = play._mask if state._playable else 0
    return frozen(draft)
