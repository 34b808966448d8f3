"""King's contracts and options."""

from collections.abc import Iterable, Mapping, Set
from enum import StrEnum
from typing import Literal, TypeAlias, final

import attrs

from cardrules._core.errors import ConfigError, shown
from cardrules._core.numbers import plain_int
from cardrules._core.options import FLAG, SECONDS, about, choices, member, plain_seconds, whole
from cardrules.king import _rules as rules


class Contract(StrEnum):
    """K3: what a hand is played for."""

    NO_TRICKS = "no_tricks"
    NO_HEARTS = "no_hearts"
    NO_QUEENS = "no_queens"
    NO_MEN = "no_men"
    NO_KING = "no_king"
    LAST_TWO = "last_two"
    FESTA = "festa"


CONTRACT_CODES = {contract: code for code, contract in enumerate(Contract)}
"""The number by which ``_rules`` knows each contract."""

ContractLike: TypeAlias = (
    Contract
    | Literal["no_tricks", "no_hearts", "no_queens", "no_men", "no_king", "last_two", "festa"]
)


def _as_schedule(schedule: Iterable[ContractLike]) -> tuple[Contract, ...]:
    in_order = isinstance(schedule, Iterable) and not isinstance(schedule, str | Set | Mapping)
    contracts = tuple(member(Contract, each, "schedule") for each in schedule) if in_order else ()
    if not contracts:
        raise ConfigError(
            f"schedule takes a list of one or more of {choices(Contract)}, not {shown(schedule)}."
        )
    return contracts


@final
@attrs.frozen(kw_only=True)
class Config:
    """The options of a match. A wrong value raises :class:`~cardrules.ConfigError`."""

    schedule: tuple[Contract, ...] = attrs.field(
        default=(*Contract, Contract.FESTA, Contract.FESTA, Contract.FESTA),
        converter=_as_schedule,
        repr=lambda schedule: repr(tuple(map(str, schedule))),
        metadata=about("The contract of each hand, in order.", "source", "K3"),
    )
    first_dealer: int = attrs.field(
        default=0,
        converter=plain_int,
        validator=whole(0, rules.SEATS - 1),
        metadata=about("The seat that deals the first hand, 0 to 3.", "ruling", "K2"),
    )
    dealer_leads: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about(
            "The dealer leads a negative hand and owns a festa, not the seat on its left.",
            "ruling",
            "K2",
        ),
    )
    king_forced_on_hearts: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about("In no_king, a heart lead forces out the king of hearts.", "ruling", "K7"),
    )
    stop_early: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about("A hand ends once its last penalty card is taken.", "ruling", "K8"),
    )
    max_bid: int = attrs.field(
        default=rules.TRICKS,
        converter=plain_int,
        validator=whole(1, rules.TRICKS),
        metadata=about("The most tricks that an offer may name, 1 to 13.", "ruling", "K9"),
    )
    allow_no_trump: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about("A festa may be played up with no trumps.", "ruling", "K14"),
    )
    turn_seconds: float | None = attrs.field(
        default=None,
        converter=plain_seconds,
        validator=SECONDS,
        metadata=about("Seconds for each action, or none.", "ruling", "K16"),
    )


def players(config: Config) -> int:
    """The number of seats: always four."""
    return rules.SEATS
