"""Why an action is illegal. This one validator serves ``apply``, states and views."""

from collections.abc import Sequence

from cardrules._core.errors import IllegalAction
from cardrules._core.pack import CardSet, holds
from cardrules._core.refusals import not_your_seat, wrong_type
from cardrules.king._actions import (
    Abandon,
    Accept,
    Action,
    Bid,
    Choose,
    Counter,
    Declare,
    Move,
    Pass,
    Play,
    Refuse,
    Timeout,
)
from cardrules.king._arithmetic import DOWN_TRICK, SEATS, UP_TRICK, narrowed
from cardrules.king._contracts import has_trumps
from cardrules.king._offer import Direction
from cardrules.king._pack import PACK
from cardrules.king._refusals import Refusal, refuse
from cardrules.king._round import Phase, Round

_PHASES: dict[type, tuple[Phase, ...]] = {
    Play: (Phase.PLAY,),
    Bid: (Phase.AUCTION,),
    Pass: (Phase.AUCTION,),
    Accept: (Phase.OFFER, Phase.COUNTER),
    Refuse: (Phase.OFFER, Phase.COUNTER),
    Counter: (Phase.OFFER,),
    Declare: (Phase.DECLARE,),
    Choose: (Phase.CHOOSE,),
}
"""When each kind of move may be made."""


def why_not(round: Round, hands: Sequence[CardSet | None], action: Action) -> IllegalAction | None:
    """The first refusal that applies. A view has ``None`` for the hands that it cannot see."""
    if isinstance(action, Play):
        if round.pending or action.seat not in round.to_act:
            return _why_not_now(round, action)
        return _why_not_card(round, hands[action.seat], action)
    if isinstance(action, Timeout | Abandon):
        return refuse(Refusal.GAME_OVER) if round.is_over else None
    if refusal := _why_not_now(round, action):
        return refusal
    if isinstance(action, Bid | Counter):
        return _why_not_offer(round, action)
    if isinstance(action, Declare):
        return why_not_declare(round, action)
    if isinstance(action, Choose):
        return why_not_choose(round, action)
    return None


def _why_not_now(round: Round, move: Move) -> IllegalAction | None:
    """Why this seat may not make this kind of move at this moment."""
    if type(move) not in _PHASES:
        raise wrong_type(move, "a King action")
    if round.is_over:
        return refuse(Refusal.GAME_OVER)
    for seat in (move.seat, move.lead) if type(move) is Declare else (move.seat,):
        if not 0 <= seat < SEATS:
            return refuse(Refusal.NO_SUCH_SEAT, seat=seat, last_seat=SEATS - 1)
    if round.phase not in _PHASES[type(move)]:
        return refuse(Refusal.WRONG_PHASE, case=round.phase.value, to_act=round.to_act)
    if move.seat not in round.to_act:
        return refuse(Refusal.NOT_YOUR_TURN, to_act=round.to_act)
    return None


def _why_not_card(round: Round, dealt: CardSet | None, play: Play) -> IllegalAction | None:
    """A card is refused by the demand that drops it (K20)."""
    if dealt is None:
        return not_your_seat(play.seat)
    card, left = PACK.only(play.card), dealt & round.live
    if not holds(left, card):
        return refuse(Refusal.CARD_NOT_HELD, seat=play.seat, cards=(play.card,))
    for demanded, demand in round.duties:
        left = narrowed(left, demanded)
        if not holds(left, card):
            return IllegalAction(demand.code, demand.message, demand.details)
    return None


def _why_not_offer(round: Round, offer: Bid | Counter) -> IllegalAction | None:
    """An offer keeps to the limit. A bid must be high enough, and a counter new (K9, K11, K12)."""
    max_bid = round.config.max_bid
    if offer.direction is Direction.DOWN and not round.config.allow_down:
        return refuse(Refusal.NO_DOWN)
    if offer.tricks > max_bid:
        return refuse(Refusal.BID_TOO_HIGH, max_bid=max_bid)
    if isinstance(offer, Counter):
        return refuse(Refusal.SAME_OFFER) if round.auction.is_high_bid(offer) else None
    least = round.auction.least_worth(offer.seat)
    if offer.worth >= least:
        return None
    up, down = -(-least // UP_TRICK), -(-least // DOWN_TRICK)
    if up <= max_bid and not round.config.allow_down:
        return refuse(Refusal.BID_TOO_LOW, case="up", up=up)
    if up <= max_bid:
        return refuse(Refusal.BID_TOO_LOW, up=up, down=down)
    if down <= max_bid and round.config.allow_down:
        return refuse(Refusal.BID_TOO_LOW, case="down", down=down)
    return refuse(Refusal.BID_TOO_LOW, case="none")


def why_not_declare(round: Round, declare: Declare) -> IllegalAction | None:
    """A buyer keeps the direction that it bought, and up needs trumps (K14)."""
    sale = round.auction.sale
    if declare.direction is Direction.DOWN and not round.config.allow_down:
        return refuse(Refusal.NO_DOWN)
    if sale and declare.direction is not sale.direction:
        return refuse(Refusal.WRONG_DIRECTION, direction=sale.direction)
    if declare.direction is Direction.UP and not (declare.trump or round.config.allow_no_trump):
        return refuse(Refusal.TRUMP_REQUIRED)
    return None


def why_not_choose(round: Round, choice: Choose) -> IllegalAction | None:
    """The contract must be one that the seat may take, with a suit if it has trumps (K22, K23)."""
    contract = next((it for it in round.choices if str(it) == choice.contract), None)
    if contract is None:
        by_share = None if round.contract else round.pool.why_not(choice.contract)
        return by_share or refuse(Refusal.NOT_AVAILABLE, choices=round.choices)
    if not has_trumps(contract):
        return refuse(Refusal.NO_TRUMPS) if choice.trump else None
    if not (choice.trump or round.config.allow_no_trump):
        return refuse(Refusal.TRUMP_REQUIRED, case="choice")
    return None
