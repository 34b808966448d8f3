"""King's options."""

from collections.abc import Iterable, Mapping, Set
from typing import final

import attrs

from cardrules._core.config_rules import checked_rules
from cardrules._core.errors import faulty, shown
from cardrules._core.memory import RuledConfig
from cardrules._core.options import (
    FLAG,
    SECONDS,
    about,
    choices,
    listing_options,
    plain_int,
    plain_seconds,
    whole,
)
from cardrules.king._arithmetic import SEATS, TRICKS
from cardrules.king._contracts import Contract, ContractLike, Terms, as_contract, terms_of
from cardrules.king.rules import Rule


def _as_schedule(schedule: Iterable[ContractLike]) -> tuple[Contract | Terms, ...]:
    in_order = isinstance(schedule, Iterable) and not isinstance(schedule, str | Set | Mapping)
    contracts = tuple(as_contract(each, "schedule") for each in schedule) if in_order else ()
    if not contracts:
        raise faulty(
            "empty",
            f"schedule takes a list of one or more of {choices(Contract)}, not {shown(schedule)}.",
        )
    named: dict[str, Terms | None] = {}
    for contract in dict.fromkeys(contracts):
        if named.setdefault(str(contract), terms_of(contract)) != terms_of(contract):
            message = f"schedule holds two different terms named {contract}. Rename one."
            raise faulty("namesakes", message, name=str(contract))
    return contracts


def _schedule_repr(schedule: tuple[Contract | Terms, ...]) -> str:
    return repr(tuple(str(each) if isinstance(each, Contract) else each for each in schedule))


def _as_house_rules(house_rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return checked_rules(house_rules, Rule)


@final
@listing_options
@attrs.frozen(kw_only=True, cache_hash=True)
class Config(RuledConfig):
    """The options of a match. A wrong value raises :class:`~cardrules.ConfigError`.

    A config never changes. ``attrs.evolve(config, stop_early=True)`` makes a changed copy.
    """

    schedule: tuple[Contract | Terms, ...] = attrs.field(
        default=(
            Contract.NO_TRICKS,
            Contract.NO_HEARTS,
            Contract.NO_QUEENS,
            Contract.NO_MEN,
            Contract.NO_KING,
            Contract.LAST_TWO,
            Contract.FESTA,
            Contract.FESTA,
            Contract.FESTA,
            Contract.FESTA,
        ),
        converter=_as_schedule,
        repr=_schedule_repr,
        metadata=about("The contract of each hand, in order unless free_order.", "source", "K3"),
    )
    first_dealer: int = attrs.field(
        default=0,
        converter=plain_int,
        validator=whole(0, SEATS - 1),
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
        default=TRICKS,
        converter=plain_int,
        validator=whole(1, TRICKS),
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
    free_order: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about(
            "In each hand the first seat looks at its cards and chooses a contract that is left.",
            "house",
            "K23",
        ),
    )
    allow_down: bool = attrs.field(
        default=True,
        validator=FLAG,
        metadata=about("A festa may be bid for and played down.", "house", "K24"),
    )
    house_rules: tuple[Rule, ...] = attrs.field(
        default=(),
        converter=_as_house_rules,
        metadata=about("More duties on the seat to play, in order.", "house", "K20"),
    )


def players(config: Config) -> int:
    """The number of seats: always four."""
    return SEATS


def dealer_in(config: Config, deal_number: int) -> int:
    """The deal moves one seat to the left each hand (K2)."""
    return (config.first_dealer + deal_number) % SEATS


def first_seat_in(config: Config, deal_number: int) -> int:
    """Who leads a negative hand, or owns a festa: the seat after the dealer, or the dealer (K2)."""
    return dealer_in(config, deal_number if config.dealer_leads else deal_number + 1)
