"""The contracts that are left in a free order, in compiled code: the steps of ``_choosing`` (K23).

A position ``p`` has them as its ``left``, ``shares`` and ``order``.
"""

from typing import Any, TypedDict

from cardrules._core.bits import count_bits, lowest_bit
from cardrules.fast._jit import inlined
from cardrules.fast._kernels import Row
from cardrules.king._arithmetic import SEATS
from cardrules.king._choosing import Pool
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Terms
from cardrules.king._parts.kernels.tables import MOST_CHOICES, Tables

_WORDS = -(-MOST_CHOICES // 8)


class Fields(TypedDict):
    left: int
    shares: list[int]
    order: list[int]


def fields_of(pool: Pool) -> Fields:
    """In a fixed order they are all 0."""
    if not pool.config.free_order:
        return Fields(left=0, shares=[0] * 2 * SEATS, order=[0] * _WORDS)
    entries: list[Contract | Terms | None] = list(pool.config.schedule)
    order = [0] * _WORDS
    for hand, contract in enumerate(pool.chosen):
        entry = entries.index(contract)
        entries[entry] = None
        order[hand // 8] |= entry << 8 * (hand % 8)
    return Fields(
        left=sum([1 << entry for entry, contract in enumerate(entries) if contract]),
        shares=[share for seat in range(SEATS) for share in pool.shares(seat)],
        order=order,
    )


def chosen_in(config: Config, record: Any, hands: int) -> tuple[Contract | Terms, ...]:
    """The contracts of a match's first hands."""
    entries = record["order"].astype("<i8").tobytes()[:hands]
    return tuple([config.schedule[entry] for entry in entries])


@inlined
def refill(p: Any, left: int, shares: Row) -> None:
    """Begin a match."""
    p.left = left
    for place in range(len(shares)):
        p.shares[place] = shares[place]
    for word in range(_WORDS):
        p.order[word] = 0


@inlined
def share_of(seat: int, is_positive: bool) -> int:
    """Its place in ``shares``."""
    return 2 * seat + (not is_positive)


@inlined
def choices(p: Any, tables: Tables) -> int:
    """The options within the first seat's shares, or all that are left if none is."""
    left = within = 0
    for number in range(len(tables.options)):
        option = tables.options[number]
        if option.entries & p.left:
            left |= 1 << number
            within |= (p.shares[share_of(p.first_seat, option.is_positive)] > 0) << number
    return within if within else left


@inlined
def take(p: Any, tables: Tables, option: Any) -> int:
    """Use up the first entry that has an option's name, and return its first kind of hand."""
    entry, share = lowest_bit(option.entries & p.left), share_of(p.first_seat, option.is_positive)
    hand = len(tables.schedule) - count_bits(p.left)
    p.order[hand // 8] |= entry << 8 * (hand % 8)
    p.left ^= 1 << entry
    p.shares[share] = max(p.shares[share] - 1, 0)
    kind: int = tables.schedule[entry]
    return kind
