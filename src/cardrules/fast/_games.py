"""A batch's arrays, and what both games' kernels do with them."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from cardrules._core.bits import count_bits
from cardrules.fast._bits import nth_bit
from cardrules.fast._jit import inlined
from cardrules.fast._rng import below, seeded_state
from cardrules.fast._tables import Tables

Row = NDArray[Any]

MOST_SEATS = 8
SEAT_SHIFT = 12
"""An entry of a log is a move's id, with its seat in the bits from this one."""

SHEET = np.dtype(
    [
        ("logged", np.int64),  # How many moves its log holds.
        ("notes", np.int64),  # For observations, and defined by each game.
        ("sizes", np.int64),  # A byte for each seat's cards, if observations count them.
        ("earlier", np.int64),  # The cards that were played before a loaded position.
        ("deal_number", np.int64),  # Within the current match.
        ("deals_played", np.int64),  # Over all its matches.
        ("rng", np.int64),  # From which each of its deals draws.
        ("deals_left", np.float32),  # This and the next are the observation's parts.
        ("scores", np.float32, 2 * MOST_SEATS - 1),  # Twice round the table, for any viewer.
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
    tables: Tables
    plan: Any
    """What else a game's batch needs of the config: an array, or a named tuple like the tables."""
    fixed: NDArray[np.int64]
    """For each fixed deal, each seat's cards."""
    positions: Any
    """This and the rest have an entry for each game."""
    plays: NDArray[np.int64]
    """The legal ids during play, which are all below 64, as a mask. In other phases it is 0."""
    sheets: Any
    totals: NDArray[np.int64]
    seat_notes: NDArray[np.int64]
    """For each seat, the ``SEAT_NOTES`` numbers that its game keeps for observations."""
    dealt: NDArray[np.int64]
    """Each seat's cards as the deal began."""
    logs: NDArray[np.uint16]
    """The moves since the deal began, or since a state was loaded."""

    def only(self, games: slice | Row) -> Self:
        """Some of the games. A slice shares their arrays, and an index copies them."""
        each = self._fields[self._fields.index("positions") :]
        return self._replace(**{name: getattr(self, name)[games] for name in each})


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
        pack = rest = ((1 << 52) - 1) ^ gone
        count = count_bits(pack)  # Counted once, so that a draw need not wait for the last.
        for _ in range((seat - sheet.deal_number) % players, 52, players):
            rest ^= 1 << nth_bit(rest, below(p, count))
            count -= 1
        cards = pack ^ rest
    games.dealt[game, seat] = cards
    return cards


@inlined
def note_standing(games: Games, game: int, widest: int) -> None:
    """Work out ``scores`` and ``deals_left``, which change only between deals."""
    sheet, players = sheet_at(games, game), games.totals.shape[1]
    sheet.deals_left = 1 / (games.length - sheet.deal_number) if games.has_limit else 0
    for seat in range(players):
        share = games.totals[game, seat] / (widest * (sheet.deal_number + 1))
        sheet.scores[seat] = clipped(share)
    for seat in range(players - 1):
        sheet.scores[players + seat] = sheet.scores[seat]


@inlined
def clipped(value: float) -> float:
    return max(-1.0, min(value, 1.0))


@inlined
def from_viewer(by_seat: int, width: int, players: int, viewer: int) -> int:
    """Turns ``width`` bits for each seat, 32 at most in all, so that the viewer's are lowest."""
    span = width * players
    return ((by_seat | by_seat << span) >> (width * viewer)) & ((1 << span) - 1)


@inlined
def one_bit(index: int) -> int:
    """A mask with that bit set, or with none for -1."""
    return (1 << (index + 1)) >> 1
