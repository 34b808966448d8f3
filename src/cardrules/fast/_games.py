"""A batch's arrays, and what every game's kernels do with them: dealing, and filling a row."""

from itertools import accumulate
from typing import Any, NamedTuple, Self

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from cardrules._core.bits import count_bits, lowest_bit
from cardrules.fast._jit import inlined, nth_bit
from cardrules.fast._kernels import Row, Tables
from cardrules.fast._rng import below, seeded_state

SEAT_SHIFT = 24
"""An entry of a log is a move's id, with its seat in the bits from this one."""
INT8_ONE = 127
"""What stands for 1 in an observation of int8."""
_SHARES = np.array(
    [[min(n / max(over, 1), 1) for n in range(64)] for over in range(64)], np.float32
)
_INT8_SHARES = np.rint(INT8_ONE * _SHARES).astype(np.int8)

SHEET = np.dtype(
    [
        ("logged", np.int64),  # How many moves its log holds.
        ("deal_number", np.int64),  # Within the current match.
        ("deals_played", np.int64),  # Over all its matches.
        ("rng", np.int64),  # From which each of its deals draws.
    ],
    align=True,
)
"""What a batch keeps of each game besides its position."""


class Games(NamedTuple):
    length: int
    """The deals in a match."""
    has_limit: bool
    """False if ``length`` is only where the batch stops a match."""
    target: int
    """The total that ends a match early, or 0."""
    widest: int
    """The most that a seat can win or lose in a deal."""
    pack: int
    to_deal: int
    """How many cards of the pack are dealt."""
    starts: Any
    """One record, which says where each part of an observation starts, or has -1 for none."""
    tables: Tables
    plan: Any
    """What else a game's batch needs of the config: an array, or a named tuple like the tables."""
    fixed: NDArray[np.int64]
    """For each fixed deal, each seat's cards."""
    positions: Any
    """This and the rest have an entry for each game."""
    sheets: Any
    totals: NDArray[np.int64]
    dealt: NDArray[np.int64]
    """Each seat's cards as the deal began."""
    logs: NDArray[np.uint32]
    """The moves since the deal began, or since a state was loaded."""

    def only(self, games: slice | Row) -> Self:
        """Some of the games. A slice shares their arrays, and an index copies them."""
        each = self._fields[self._fields.index("positions") :]
        return self._replace(**{name: getattr(self, name)[games] for name in each})


def starts_of(part_sizes: dict[str, int]) -> NDArray[np.void]:
    """``Games.starts``, for a layout."""
    ends = zip(part_sizes.values(), accumulate(part_sizes.values()), strict=True)
    starts = tuple([end - size if size else -1 for size, end in ends])
    return np.array([starts], np.dtype([(name, np.int64) for name in part_sizes], align=True))


@inlined
def position_at(games: Games, game: int) -> Any:
    return games.positions[uint64(game)]  # Unsigned, so that it is not tested for < 0.


@inlined
def sheet_at(games: Games, game: int) -> Any:
    return games.sheets[uint64(game)]


@inlined
def deal_hand(games: Games, game: int, seat: int, gone: int) -> int:
    """A seat's cards for the deal that begins, from those not ``gone``."""
    p, sheet, players = position_at(games, game), sheet_at(games, game), games.totals.shape[1]
    if seat == 0:
        p.rng = seeded_state(sheet.rng, sheet.deals_played)
    cards = 0
    if sheet.deal_number < len(games.fixed):
        cards = games.fixed[sheet.deal_number, seat]
    else:
        pack = rest = games.pack ^ gone
        count = count_bits(pack)  # Counted once, so that a draw need not wait for the last.
        for _ in range((seat - sheet.deal_number) % players, games.to_deal, players):
            rest ^= 1 << nth_bit(rest, below(p, count))
            count -= 1
        cards = pack ^ rest
    games.dealt[game, seat] = cards
    return cards


@inlined
def clipped(value: float) -> float:
    return max(-1.0, min(value, 1.0))


@inlined
def put(row: Row, at: int, value: float) -> None:
    """Write one cell of an observation, in float32 or in int8."""
    cell = np.float32(value)
    row[uint64(at)] = np.rint(cell * np.float32(INT8_ONE)) if row.itemsize == 1 else cell


@inlined
def put_share(row: Row, at: int, count: int, over: int) -> None:
    """As :func:`put` of ``count / over``, but looked up, for ``count <= over < 64``."""
    if row.itemsize == 1:
        row[uint64(at)] = _INT8_SHARES[uint64(over), uint64(count)]
    else:
        row[uint64(at)] = _SHARES[uint64(over), uint64(count)]


@inlined
def put_flags(row: Row, at: int, mask: int) -> None:
    """Write a 1 for each set bit of a mask, whose bit 0 is the cell ``at``."""
    while mask:
        put(row, at + lowest_bit(mask), 1.0)
        mask &= mask - 1


@inlined
def put_cards(row: Row, at: int, mask: int) -> None:
    """As :func:`put_flags` for 52 cells, and quicker where many of them are 1."""
    one = INT8_ONE if row.itemsize == 1 else 1
    for card in range(52):
        row[uint64(at) + uint64(card)] = one if mask & (1 << card) else 0


@inlined
def from_viewer(seat: int, viewer: int, players: int) -> int:
    """How far a seat is from the viewer, clockwise."""
    return seat - viewer + players * (seat < viewer)
