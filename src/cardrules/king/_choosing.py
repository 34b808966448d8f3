"""Which contracts are left, and which of them a seat may choose (K23)."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from cardrules._core.dealing import in_order
from cardrules._core.errors import ConfigError, IllegalAction, shown
from cardrules.king._arithmetic import SEATS
from cardrules.king._config import Config, first_seat_in
from cardrules.king._contracts import Contract, Terms, is_positive
from cardrules.king._refusals import Refusal, refuse


class Shares(NamedTuple):
    """How many contracts of each kind a seat may still choose."""

    positive: int
    negative: int


class Pool(NamedTuple):
    """A schedule in free order, as a hand begins."""

    config: Config
    chosen: tuple[Contract | Terms, ...] = ()
    """The contract of each hand before this one."""

    @property
    def chooser(self) -> int:
        return first_seat_in(self.config, len(self.chosen))

    @property
    def remaining(self) -> tuple[Contract | Terms, ...]:
        """In the schedule's order. Of equal entries the first is the one that was taken."""
        left = list(self.config.schedule)
        for contract in self.chosen:
            left.remove(contract)
        return tuple(left)

    def shares(self, seat: int) -> Shares:
        """A seat's share is a quarter of the positive entries, and its other hands negative."""
        config = self.config
        quarter = sum(map(is_positive, config.schedule)) / SEATS
        hands = [n for n in range(len(config.schedule)) if first_seat_in(config, n) == seat]
        kinds = [is_positive(self.chosen[n]) for n in hands if n < len(self.chosen)]
        positive = math.ceil(quarter) - kinds.count(True)
        negative = len(hands) - math.floor(quarter) - kinds.count(False)
        return Shares(max(positive, 0), max(negative, 0))

    @property
    def choices(self) -> tuple[Contract | Terms, ...]:
        """The first entry of each name within the chooser's shares, or of every name if none is."""
        left = list(map(self.named, dict.fromkeys(map(str, self.remaining))))
        shares = self.shares(self.chooser)
        within = [it for it in left if (shares.positive if is_positive(it) else shares.negative)]
        return tuple(within or left)

    def why_not(self, name: str) -> IllegalAction | None:
        if name in map(str, self.choices):
            return None
        for contract in self.remaining:
            if str(contract) == name:
                kind = "positive" if is_positive(contract) else "negative"
                return refuse(Refusal.SHARE_USED, case=kind)
        return refuse(Refusal.NOT_AVAILABLE, choices=self.choices)

    def named(self, name: str) -> Contract | Terms:
        """The entry that a legal choice of this name takes."""
        return next(contract for contract in self.remaining if str(contract) == name)

    def after(self, contract: Contract | Terms) -> Pool:
        return Pool(self.config, (*self.chosen, contract))


def checked_earlier(
    config: Config, deal_number: int, contracts: Iterable[Contract | Terms | str]
) -> tuple[Contract | Terms, ...]:
    """The contracts that a caller says were chosen before a hand, as the schedule's entries."""
    if not in_order(contracts):
        raise ConfigError(f"previous_contracts takes a list of names, not {shown(contracts)}.")
    names, due = list(map(str, contracts)), deal_number if config.free_order else 0
    if len(names) != due:
        why = "one for each hand before this" if config.free_order else "since the order is fixed"
        noun = "name" if due == 1 else "names"
        raise ConfigError(f"previous_contracts takes {due} {noun}, {why}, not {len(names)}.")
    pool = Pool(config)
    for number, name in enumerate(names):
        if refused := pool.why_not(name):
            raise ConfigError(f"previous_contracts[{number}] cannot be {shown(name)}. {refused}")
        pool = pool.after(pool.named(name))
    return pool.chosen
