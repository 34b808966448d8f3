"""K3, K18: the source's contracts, and their prices."""

from enum import StrEnum
from typing import Literal, TypeAlias

from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import choices
from cardrules.king._offer import Direction
from cardrules.king._prices import DOWN, UP, Prices
from cardrules.king._terms import Terms


class Contract(StrEnum):
    """K3: what a hand is played for."""

    NO_TRICKS = "no_tricks"
    NO_HEARTS = "no_hearts"
    NO_QUEENS = "no_queens"
    NO_MEN = "no_men"
    NO_KING = "no_king"
    LAST_TWO = "last_two"
    FESTA = "festa"


ContractLike: TypeAlias = (
    Contract
    | Terms
    | Literal["no_tricks", "no_hearts", "no_queens", "no_men", "no_king", "last_two", "festa"]
)

_NEGATIVE_HANDS = {
    each.name: each
    for each in (
        Terms("no_tricks", trick=-20),
        Terms("no_hearts", cards={"2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ah": -20}, hearts="last"),
        Terms("no_queens", cards={"Qc Qd Qh Qs": -50}),
        Terms("no_men", cards={"Jc Jd Jh Js Kc Kd Kh Ks": -30}),
        Terms("no_king", cards={"Kh": -160}, hearts="last", king_forced=True),
        Terms("last_two", tricks={12: -90, 13: -90}),
    )
}
_BY_NAME = {contract.value: contract for contract in Contract}


def as_contract(contract: object, name: str) -> Contract | Terms:
    if isinstance(contract, Terms):
        return contract
    if isinstance(contract, str) and contract in _BY_NAME:
        return _BY_NAME[contract]
    raise ConfigError(f"{name} takes {choices(Contract)}, or a king.Terms, not {shown(contract)}.")


def terms(contract: ContractLike) -> Terms:
    """A negative hand as :class:`Terms`, to read or to change with ``attrs.evolve``.

    >>> terms("no_queens")
    Terms(name='no_queens', cards={'Qc Qd Qh Qs': -50})
    """
    found = terms_of(as_contract(contract, "contract"))
    if found is None:
        raise ConfigError("A festa has no terms: its auction settles how it is played.")
    return found


def terms_of(contract: Contract | Terms) -> Terms | None:
    """``None`` for a festa."""
    return contract if isinstance(contract, Terms) else _NEGATIVE_HANDS.get(contract)


def prices_in(contract: Contract | Terms, direction: Direction | None = None) -> Prices:
    if found := terms_of(contract):
        return found._prices
    return DOWN if direction is Direction.DOWN else UP
