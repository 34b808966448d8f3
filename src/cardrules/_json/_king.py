"""What JSON must know of King: which views, events and results can be."""

from typing import Any

from cardrules import king
from cardrules._core.cards import DECK
from cardrules._core.errors import ConfigError
from cardrules._core.positions import MOST_CARRIED, MOST_DEALS
from cardrules._json.bounds import Bounds, check_winners, require
from cardrules._json.misfit import Misfit
from cardrules.king._internals import scores_fit

DETAIL_TYPES = {"direction": king.Direction}
"""What the details of a refusal hold, by name, besides those that all games share."""
MORE_CODES = tuple(king.SheetRefusal)
"""The codes of refusals, besides those in ``king.Refusal``."""

_SEATS, _TRICKS = 4, 13
_COUNTS = {
    "number": range(_TRICKS),
    "tricks": range(1, _TRICKS + 1),
    "tricks_won": range(_TRICKS + 1),
    "hand_sizes": range(_TRICKS + 1),
    "taken": range(len(DECK) + _TRICKS + 1),
    "unscored": range(len(DECK) + _TRICKS + 1),
}
_DEAREST_SALE = king.Sale(owner=1, buyer=0, tricks=_TRICKS, direction="down")
_WIDEST_FESTA = max(map(abs, king.score_hand("festa", [_TRICKS, 0, 0, 0], sale=_DEAREST_SALE)))


def bounds(value: Any) -> Bounds:
    config = getattr(value, "config", None)
    return Bounds(
        players=range(_SEATS, _SEATS + 1),
        deals=len(config.schedule) if config else MOST_DEALS,
        points=MOST_CARRIED + sum(map(_widest, config.schedule)) if config else None,
        cards=frozenset(DECK),
        counts=_COUNTS,
        check=_check,
    )


def _widest(contract: king.Contract | king.Terms) -> int:
    """No seat's score for one hand differs from 0 by more."""
    if isinstance(contract, king.Contract):
        return _WIDEST_FESTA
    prices = [
        _TRICKS * contract.trick,
        *contract.cards.values(),
        *contract.tricks.values(),
    ]
    return sum(map(abs, prices))


def _check(value: object) -> None:
    match value:
        case king.Result():
            _check_result(value)
        case king.Dealt():
            sizes = {len(hand) for hand in value.hands if hand is not None}
            agree = len(sizes) <= 1 and all(1 <= size <= _TRICKS for size in sizes)
            require(agree, "hands", f"The hands are equal, and of {_TRICKS} cards at most.")
            agree = (value.first_seat - value.dealer) % _SEATS <= 1
            require(agree, "first_seat", "This is the dealer, or the seat after.")
        case king.AuctionEnded():
            require(value.high_bidder != value.owner, "high_bidder", "The owner does not bid.")
        case king.Sale():
            require(value.buyer != value.owner, "buyer", "The owner is the same seat.")
        case king.Accepted():
            agree = value.seat in (value.sale.owner, value.sale.buyer)
            require(agree, "seat", "Only the owner or the buyer accepts.")
        case king.Declared():
            agree = value.direction is king.Direction.UP or value.trump is None
            require(agree, "trump", "A festa played down has no trumps.")
        case king.TrickWon():
            require(len(value.cards) == _SEATS, "cards", f"A trick has {_SEATS} cards.")
            agree = value.card == value.cards[(value.seat - value.leader) % _SEATS]
            require(agree, "card", "This is not the card that the seat played.")
        case king.MatchEnded():
            check_winners(value.scores, value.winners)


def _check_result(result: king.Result) -> None:
    declared, sale = result.declaration, result.sale
    is_festa = result.contract is king.Contract.FESTA
    require(
        is_festa == (declared is not None), "declaration", "A festa has one, and no other hand."
    )
    require(sale is None or is_festa, "sale", "Only a festa is sold.")
    require(sale is None or sale.owner == result.first_seat, "sale", "The first seat is the owner.")
    declarer = sale.buyer if sale else result.first_seat
    agree = declared is None or declared.seat == declarer
    require(agree, "declaration", "The buyer declares, or else the owner.")
    require(_scores_agree(result), "scores", "These do not follow from what was taken.")


def _scores_agree(result: king.Result) -> bool:
    if result.unscored or not isinstance(result.contract, king.Contract):
        return scores_fit(result)
    direction = result.declaration.direction if result.declaration else None
    try:
        scores = king.score_hand(
            result.contract, result.taken, direction=direction, sale=result.sale
        )
    except ConfigError as error:
        raise Misfit(str(error)) from None
    return scores == result.scores
