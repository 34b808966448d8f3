"""K16: the clock. The engine never reads the time; a table does."""

from cardrules._core.cards import SUITS
from cardrules._core.refusals import wrong_type
from cardrules.king import _rules as rules
from cardrules.king._actions import Action, Declare, Move, Pass, Refuse, Timeout
from cardrules.king._moves import PLAYS
from cardrules.king._offer import Direction
from cardrules.king._state import Phase, State


def timeout_action() -> Action:
    """What the host applies when the clock runs out."""
    return Timeout()


def seconds_allowed(state: State) -> float | None:
    """The length of the clock in this state, or ``None`` for no clock."""
    try:
        return None if state.is_over else state.config.turn_seconds
    except AttributeError:
        raise wrong_type(state, "a king.State") from None


def restarts_clock(before: State, action: Action, after: State) -> bool:
    """Every action does."""
    return True


def move_on_timeout(state: State) -> Move:
    seat = state.to_act[0]
    if state.phase is Phase.PLAY:
        return PLAYS[seat][rules.lowest_card(state._playable)]
    if state.phase is Phase.AUCTION:
        return Pass(seat)
    if state.phase is not Phase.DECLARE:
        return Refuse(seat)
    if state.sale and state.sale.direction is Direction.UP:
        return Declare(seat, Direction.UP, SUITS[rules.longest_suit(state._deal.dealt[seat])], seat)
    return Declare(seat, Direction.DOWN, None, seat)
