"""Scoring a hand, for the engine and for an app that keeps score at a real table."""

import math
from collections.abc import Iterable, Mapping, Set
from typing import final

import attrs

from cardrules._core.bits import set_bits
from cardrules._core.cards import Suit
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole, member
from cardrules._core.pack import CardSet
from cardrules.king._actions import Declare
from cardrules.king._arithmetic import SEATS, TRICKS, payment
from cardrules.king._contracts import Contract, ContractLike, Prices, Terms, as_contract, prices_in
from cardrules.king._offer import Direction, DirectionLike, Sale

_THINGS = {
    Contract.NO_TRICKS: "tricks",
    Contract.NO_HEARTS: "hearts",
    Contract.NO_QUEENS: "queens",
    Contract.NO_MEN: "kings and jacks",
    Contract.NO_KING: "king of hearts",
    Contract.LAST_TWO: "last tricks",
    Contract.FESTA: "tricks",
}


@final
@attrs.frozen
class Result:
    """One finished hand: a row of the score sheet."""

    deal_number: int
    """Which hand, counted from 0."""
    contract: Contract | Terms
    first_seat: int
    """The seat that led a negative hand, or owned a festa."""
    taken: tuple[int, ...]
    """How many each seat took of what the contract counts."""
    declaration: Declare | None
    """How a festa was played."""
    sale: Sale | None
    scores: tuple[int, ...]
    """Each seat's points, with the sale's price."""
    unscored: int = attrs.field(default=0, repr=False)
    """How many more were taken before a :func:`position`, and so scored for nobody."""
    # It is not compared, so that a result that was stored without it equals its own replay.
    trump: Suit | None = attrs.field(default=None, eq=False, repr=False)
    """The trump suit, whether declared in a festa or chosen with the contract."""

    def __attrs_post_init__(self) -> None:
        if self.declaration and self.trump is None:
            object.__setattr__(self, "trump", self.declaration.trump)


def score_hand(
    contract: ContractLike,
    taken: Iterable[int],
    *,
    direction: DirectionLike | None = None,
    sale: Sale | None = None,
) -> tuple[int, ...]:
    """The four seats' points for one hand.

    ``taken`` is how many each seat took of what the contract counts: tricks, hearts, queens,
    kings and jacks, the king of hearts, or the last two tricks. A festa counts tricks, and needs
    its ``direction`` or the ``sale`` that set it. :class:`Terms` count the cards and tricks that
    score, which must all score alike. Counts that do not add up raise
    :class:`~cardrules.ConfigError`.

    >>> score_hand("no_queens", [1, 0, 3, 0])
    (-50, 0, -150, 0)
    >>> score_hand("festa", [2, 7, 4, 0], sale=Sale(owner=0, buyer=1, tricks=4, direction="up"))
    (150, 75, 100, 0)
    """
    contract = as_contract(contract, "contract")
    if not prices_in(contract).each:
        raise ConfigError(
            f"The cards and tricks of {contract} do not all score alike, so counts cannot score "
            "it. Add up what each seat took with its terms."
        )
    counts = _checked_counts(contract, taken)
    if contract is not Contract.FESTA:
        if direction is not None or sale is not None:
            raise ConfigError(f"Only a festa has a direction or a sale, and this is {contract}.")
        return scores_of(contract, counts, None, None)
    if sale is not None:
        check_sale(sale)
        direction = sale.direction if direction is None else direction
    way = member(Direction, direction, "A festa's direction")
    if sale is not None and way is not sale.direction:
        raise ConfigError(f"direction is {way}, but the sale was for tricks {sale.direction}.")
    return scores_of(contract, counts, way, sale)


def _checked_counts(contract: Contract | Terms, taken: Iterable[int]) -> tuple[int, ...]:
    in_order = isinstance(taken, Iterable) and not isinstance(taken, Set | Mapping)
    given = tuple(taken) if in_order else ()
    if len(given) != SEATS:
        raise ConfigError(f"taken takes a list of four counts, one a seat, not {shown(taken)}.")
    counts = tuple(checked_whole(f"taken[{seat}]", count, 0) for seat, count in enumerate(given))
    total = prices_in(contract).count
    things = _THINGS[contract] if isinstance(contract, Contract) else "cards and tricks that score"
    if sum(counts) != total:
        raise ConfigError(
            f"taken adds up to {shown(sum(counts))}, but {contract} has {total} {things}."
        )
    return counts


def check_sale(sale: Sale) -> None:
    if not isinstance(sale, Sale):
        raise ConfigError(f"sale takes a king.Sale, not {shown(sale)}.")
    checked_whole("sale.owner", sale.owner, 0, SEATS - 1)
    checked_whole("sale.buyer", sale.buyer, 0, SEATS - 1)
    checked_whole("sale.tricks", sale.tricks, 1, TRICKS)
    if sale.owner == sale.buyer:
        raise ConfigError(f"sale.buyer must be another seat than the owner, {sale.owner}.")


def scores_of(
    contract: Contract | Terms,
    taken: tuple[int, ...],
    direction: Direction | None,
    sale: Sale | None,
) -> tuple[int, ...]:
    """For a contract in which all that is counted scores alike."""
    prices = prices_in(contract, direction)
    scores = [prices.start + prices.each * count for count in taken]
    if sale is not None:
        for seat in range(SEATS):
            scores[seat] += payment(seat, sale.owner, sale.buyer, sale.worth)
    return tuple(scores)


def widest_score(contract: Contract | Terms) -> int:
    """No seat's score for one hand differs from 0 by more."""
    if contract is Contract.FESTA:
        dearest = Sale(owner=1, buyer=0, tricks=TRICKS, direction=Direction.DOWN)
        return max(map(abs, score_hand(contract, (TRICKS, 0, 0, 0), sale=dearest)))
    prices = prices_in(contract)
    return prices.gains - prices.losses


def scores_fit(result: Result) -> bool:
    """Whether a stored result's scores can follow from what it says was taken."""
    contract, taken, declared = result.contract, result.taken, result.declaration
    prices = prices_in(contract)
    counts = (*taken, result.unscored)
    if len(taken) != SEATS or min(counts) < 0 or sum(counts) != prices.count:
        return False
    if prices.each:
        direction = declared.direction if declared else None
        try:  # This checks the direction and the sale, for which any whole counts will do.
            score_hand(contract, (prices.count, 0, 0, 0), direction=direction, sale=result.sale)
        except ConfigError:
            return False
        return result.scores == scores_of(contract, taken, direction, result.sale)
    # Where prices differ, a count only sets bounds on a score.
    rising = sorted(points for points in (*prices.by_trick, *prices.by_card) if points)
    scores = (*result.scores, sum(rising) - sum(result.scores))
    return declared is None and all(
        sum(rising[:count]) <= score <= sum(rising[::-1][:count])
        for count, score in zip(counts, scores, strict=True)
    )


def price_so_far(taken: tuple[int, ...], prices: Prices, played: CardSet) -> int:
    """What each thing that was taken before a position scored. The counts must fit ``played``."""
    if not any(taken):
        return 0
    tricks = played.bit_count() // SEATS
    of_tricks = [price for price in prices.by_trick[:tricks] if price]
    of_cards = [prices.by_card[bit] for bit in set_bits(played & prices.cards)]
    if sum(taken) != len(of_tricks + of_cards):
        raise ConfigError(
            f"taken adds up to {sum(taken)}, but {len(of_tricks + of_cards)} of the cards and "
            "tricks that score were played before this position."
        )
    if len({*of_tricks, *of_cards}) > 1:
        raise ConfigError(
            "taken cannot say who scored what, since what was played does not all score alike. "
            "Leave it out, and add those points to scores."
        )
    most_a_trick = bool(of_tricks) + min(len(of_cards), SEATS)
    if (needed := sum(math.ceil(count / most_a_trick) for count in taken)) > tricks:
        raise ConfigError(f"taken needs {needed} tricks or more, but only {tricks} are played.")
    return (of_tricks + of_cards)[0]
