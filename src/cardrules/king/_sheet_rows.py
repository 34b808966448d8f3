"""One hand on a score sheet: what is to be counted, what was written, and what that scores."""

import functools
from collections.abc import Iterable, Mapping, Sequence, Set
from enum import StrEnum
from typing import Any, final

import attrs

from cardrules._core.options import plain_int
from cardrules._core.refusals import refusal, wrong_type
from cardrules.king import _refusals as in_game
from cardrules.king._arithmetic import SEATS
from cardrules.king._choosing import Pool
from cardrules.king._config import Config, dealer_in, first_seat_in
from cardrules.king._contracts import Contract, Terms, by_price, prices_in
from cardrules.king._offer import Direction, DirectionLike, Sale
from cardrules.king._scoring import scores_of


class SheetRefusal(StrEnum):
    """Why a score sheet refuses a row.

    A contract or a direction that the game itself would refuse has the game's code:
    ``not_available``, ``share_used`` or ``no_down``.
    """

    SHEET_FULL = "sheet_full"
    """Every hand of the schedule is written already."""
    NO_SUCH_ROW = "no_such_row"
    """The row to correct or to remove has not been written."""
    NO_CONTRACT = "no_contract"
    """In a free order, a row does not say which contract was chosen."""
    BAD_COUNTS = "bad_counts"
    """The counts are not four whole numbers, from 0, for each part of the hand."""
    WRONG_SUM = "wrong_sum"
    """The counts do not add up to what there is to take."""
    TOO_FEW_TRICKS = "too_few_tricks"
    """A seat is said to have taken more than its tricks could hold."""
    NOT_A_FESTA = "not_a_festa"
    """A hand that is no festa is given a direction or a sale."""
    BAD_DIRECTION = "bad_direction"
    """A festa has no direction, or not that of its sale."""
    BAD_SALE = "bad_sale"
    """The seller is not the owner, the buyer is no other seat, or the price is over ``max_bid``."""


SENTENCES = {
    "sheet_full": "Every hand is on the sheet. Correct a row, or start a new sheet.",
    "no_such_row": "That hand is not on the sheet. Choose one that has been written down.",
    "no_contract": "At this table each contract is chosen. Say which it was.",
    "bad_counts": "Give four whole numbers, one for each player, and none below 0.",
    "bad_counts.parts": "Give one list of counts for each part of this hand. It has {count}.",
    "wrong_sum": "The counts add up to {given}, and should add up to {count}. Count again.",
    "too_few_tricks": "Seat {seat} has too few tricks to have taken all that. Count again.",
    "not_a_festa": "Only a festa is sold, or played up or down. Give just the counts.",
    "bad_direction": "A festa is played up or down. Say which.",
    "bad_direction.sold": "This festa was bought to be played {direction}. Check the sale.",
    "bad_sale.owner": "Seat {seat} owns this festa, and nobody else may sell it.",
    "bad_sale.buyer": "Seat {seat} owns this festa. Name one of the other three as its buyer.",
    "bad_sale.tricks": "A festa is sold for at most {max_bid}. Check the number of tricks.",
}

refuse = functools.partial(refusal, SENTENCES)


@final
@attrs.frozen
class SheetHand:
    """What the schedule says of one hand, before it is played."""

    deal_number: int
    """Which hand, counted from 0."""
    contract: Contract | Terms | None
    """In a free order, it is ``None`` until the hand is written."""
    dealer: int
    first_seat: int
    """The seat that leads a negative hand or owns a festa. In a free order it chooses."""

    @property
    def owner(self) -> int | None:
        """Whose festa it is. ``None`` in any other hand."""
        return self.first_seat if self.contract is Contract.FESTA else None

    @property
    def parts(self) -> tuple[Contract | Terms, ...]:
        """What is counted separately. Each of the usual hands has one part, which is itself.

        :class:`Terms` have one for the tricks, then one for each price of cards, then one for each
        price of numbered tricks, in the order in which the deck and the hand first reach it.
        """
        terms = self.contract
        if not isinstance(terms, Terms):
            return (terms,) if terms else ()
        name = terms.name
        parts = [Terms(name, trick=terms.trick)] if terms.trick else []
        for points, cards in by_price(terms.cards).items():
            parts.append(Terms(name, cards=dict.fromkeys(cards, points)))
        for points, numbers in by_price(terms.tricks).items():
            parts.append(Terms(name, tricks=dict.fromkeys(numbers, points)))
        return tuple(parts)


def hand_of(config: Config, deal_number: int, chosen: Contract | Terms | None = None) -> SheetHand:
    contract = chosen if config.free_order else config.schedule[deal_number]
    dealer, first = dealer_in(config, deal_number), first_seat_in(config, deal_number)
    return SheetHand(deal_number, contract, dealer, first)


def checked_hand(config: Config, before: Sequence[SheetHand], row: "SheetRow") -> SheetHand:
    """The hand that follows those ``before``, or raise why it cannot have the row's contract."""
    if not config.free_order:
        hand = hand_of(config, len(before))
        if row.contract not in (None, str(hand.contract)):
            raise in_game.refuse(in_game.Refusal.NOT_AVAILABLE, choices=(hand.contract,))
        return hand
    if row.contract is None:
        raise refuse(SheetRefusal.NO_CONTRACT)
    pool = pool_after(config, before)
    if refused := pool.why_not(row.contract):
        raise refused
    return hand_of(config, len(before), pool.named(row.contract))


def pool_after(config: Config, hands: Iterable[SheetHand]) -> Pool:
    return Pool(config, tuple(hand.contract for hand in hands if hand.contract))


def _as_name(contract: Contract | Terms | str | None) -> str | None:
    if not isinstance(contract, Terms | str | None):
        raise wrong_type(contract, "a contract or its name")
    return None if contract is None else str(contract)


def _as_counts(counts: Any) -> tuple[int, ...]:
    in_order = isinstance(counts, Iterable) and not isinstance(counts, Set | Mapping | bytes)
    given = tuple(map(plain_int, counts)) if in_order else ()
    if len(given) != SEATS or not all(type(count) is int and count >= 0 for count in given):
        raise refuse(SheetRefusal.BAD_COUNTS)
    return given


def _as_taken(taken: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    lists = tuple(taken)
    if len(lists) == SEATS and not any(isinstance(each, Iterable) for each in lists):
        raise wrong_type(lists[0], "the four counts in one list, such as [3, 4, 6, 0]")
    return tuple(map(_as_counts, lists))


def _as_direction(direction: DirectionLike | None) -> Direction | None:
    if direction is not None and direction not in tuple(Direction):
        raise refuse(SheetRefusal.BAD_DIRECTION)
    return None if direction is None else Direction(direction)


@final
@attrs.frozen
class SheetRow:
    """What was written down for one hand."""

    taken: tuple[tuple[int, ...], ...] = attrs.field(converter=_as_taken)
    """For each of the hand's parts, how many each seat took."""
    direction: Direction | None = attrs.field(default=None, converter=_as_direction)
    """How a festa was played. If it is left out, it is that of the sale."""
    sale: Sale | None = None
    contract: str | None = attrs.field(default=None, converter=_as_name)
    """The name of the contract that was chosen. Only a free order needs it."""

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.sale, Sale | None):
            raise wrong_type(self.sale, "a king.Sale")
        if self.sale and self.direction is None:
            object.__setattr__(self, "direction", self.sale.direction)


def checked_scores(config: Config, hand: SheetHand, row: SheetRow) -> tuple[int, ...]:
    """Each seat's points, or raise why the row cannot be that of this hand."""
    parts = hand.parts
    _check_festa(config, hand, row)
    if len(row.taken) != len(parts):
        raise refuse(SheetRefusal.BAD_COUNTS, case="parts", count=len(parts))
    scored = []
    for number, (part, counts) in enumerate(zip(parts, row.taken, strict=True)):
        if sum(counts) != (count := prices_in(part).count):
            raise refuse(SheetRefusal.WRONG_SUM, given=sum(counts), count=count, part=number)
        scored.append(scores_of(part, counts, row.direction, row.sale))
    if isinstance(hand.contract, Terms) and hand.contract.trick:
        _check_against_tricks(parts, row)
    return tuple(map(sum, zip(*scored, strict=True)))


def _check_festa(config: Config, hand: SheetHand, row: SheetRow) -> None:
    sale, owner = row.sale, hand.owner
    if owner is None and row.direction is not None:
        raise refuse(SheetRefusal.NOT_A_FESTA)
    if owner is not None and row.direction is None:
        raise refuse(SheetRefusal.BAD_DIRECTION)
    if row.direction is Direction.DOWN and not config.allow_down:
        raise in_game.refuse(in_game.Refusal.NO_DOWN)
    if sale is None:
        return
    if sale.direction is not row.direction:
        raise refuse(SheetRefusal.BAD_DIRECTION, case="sold", direction=sale.direction)
    if sale.owner != owner:
        raise refuse(SheetRefusal.BAD_SALE, case="owner", seat=owner)
    if sale.buyer == owner or sale.buyer not in range(SEATS):
        raise refuse(SheetRefusal.BAD_SALE, case="buyer", seat=owner)
    if sale.tricks > config.max_bid:
        raise refuse(SheetRefusal.BAD_SALE, case="tricks", max_bid=config.max_bid)


def _check_against_tricks(parts: tuple[Contract | Terms, ...], row: SheetRow) -> None:
    """The first part counts the tricks, which hold all that the other parts count."""
    for seat, tricks in enumerate(row.taken[0]):
        cards = numbered = 0
        for part, counts in zip(parts[1:], row.taken[1:], strict=True):
            if prices_in(part).cards:
                cards += counts[seat]
            else:
                numbered += counts[seat]
        if numbered > tricks or cards > SEATS * tricks:
            raise refuse(SheetRefusal.TOO_FEW_TRICKS, seat=seat)
