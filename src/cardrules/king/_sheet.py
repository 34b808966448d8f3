"""The score sheet of a match that is played with real cards."""

import contextlib
import copy
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Self, final

import attrs

from cardrules._core.errors import ConfigError, IllegalAction, shown
from cardrules._core.match import leaders
from cardrules._core.options import plain_int
from cardrules._core.printing import Drawn
from cardrules._core.refusals import wrong_type
from cardrules.king._arithmetic import SEATS
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Terms
from cardrules.king._offer import DirectionLike, Sale
from cardrules.king._sheet_rows import (
    SheetHand,
    SheetRefusal,
    SheetRow,
    checked_hand,
    checked_scores,
    hand_of,
    pool_after,
    refuse,
)


@contextlib.contextmanager
def _naming_row(number: int) -> Iterator[None]:
    """A contract may be refused because of another row, so the refusal says whose it is."""
    try:
        yield
    except IllegalAction as refused:
        details = {**refused.details, "row": number}
        raise IllegalAction(refused.code, f"Hand {number + 1}: {refused}", details) from None


def _as_names(names: Iterable[str]) -> tuple[str, ...]:
    in_order = isinstance(names, Iterable) and not isinstance(names, str | Set | Mapping)
    given = tuple(names) if in_order else ()
    are_texts = in_order and all(isinstance(name, str) for name in given)
    if not are_texts or len(given) not in (0, SEATS):
        raise ConfigError(f"names takes a list of four texts, clockwise, not {shown(names)}.")
    return given


def _as_rows(rows: Iterable[SheetRow]) -> tuple[SheetRow, ...]:
    given = tuple(rows)
    for row in given:
        if not isinstance(row, SheetRow):
            raise wrong_type(row, "a king.SheetRow")
    return given


@final
@attrs.frozen(repr=False)
class ScoreSheet(Drawn):
    """The score of a match played with real cards. It is immutable, and always adds up.

    A row that cannot be right raises :class:`~cardrules.IllegalAction`, whose code is a
    :class:`SheetRefusal`, or the game's own for what the game would refuse.

    >>> sheet = ScoreSheet().add([3, 4, 6, 0])
    >>> sheet.totals, str(sheet.next_hand.contract)
    ((-60, -80, -120, 0), 'no_hearts')
    """

    config: Config = Config()
    """It gives the hands, who deals and chooses them, and what a festa may be sold for."""
    names: tuple[str, ...] = attrs.field(default=(), converter=_as_names, kw_only=True)
    """The four players, clockwise from seat 0, or none."""
    rows: tuple[SheetRow, ...] = attrs.field(default=(), converter=_as_rows, kw_only=True)
    """What was written for each hand so far."""
    _written: tuple[SheetHand, ...] = attrs.field(init=False, eq=False)
    _points: tuple[tuple[int, ...], ...] = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        if type(self.config) is not Config:
            raise wrong_type(self.config, "a king.Config")
        if len(self.rows) > len(self.config.schedule):
            raise refuse(SheetRefusal.SHEET_FULL)
        written: list[SheetHand] = []
        points = []
        for row in self.rows:
            with _naming_row(len(written)):
                written.append(checked_hand(self.config, written, row))
            points.append(checked_scores(self.config, written[-1], row))
        object.__setattr__(self, "_written", tuple(written))
        object.__setattr__(self, "_points", tuple(points))

    @property
    def hands(self) -> tuple[SheetHand, ...]:
        """Every hand of the match, written or not, with its dealer and any owner."""
        to_come = range(len(self.rows), len(self.config.schedule))
        return (*self._written, *(hand_of(self.config, number) for number in to_come))

    @property
    def next_hand(self) -> SheetHand | None:
        """The hand to play now, or ``None`` once the match is over."""
        return None if self.is_over else hand_of(self.config, len(self.rows))

    @property
    def remaining(self) -> tuple[Contract | Terms, ...]:
        """The entries of the schedule that are not yet written, in its order."""
        return pool_after(self.config, self._written).remaining

    @property
    def choices(self) -> tuple[Contract | Terms, ...]:
        """What the next hand may be played for. In a fixed order that is one contract."""
        if not self.config.free_order:
            return self.config.schedule[len(self.rows) :][:1]
        return pool_after(self.config, self._written).choices

    @property
    def shares(self) -> tuple[tuple[int, int], ...]:
        """For each seat, how many positive and how many negative contracts it may still choose.

        It is empty in a fixed order.
        """
        pool = pool_after(self.config, self._written)
        shares = map(pool.shares, range(SEATS if self.config.free_order else 0))
        return tuple((share.positive, share.negative) for share in shares)

    @property
    def is_over(self) -> bool:
        """Whether every hand is written."""
        return len(self.rows) == len(self.config.schedule)

    @property
    def points(self) -> tuple[tuple[int, ...], ...]:
        """For each row, each seat's points, with any sale's price."""
        return self._points

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total so far."""
        return tuple(sum(row[seat] for row in self._points) for seat in range(SEATS))

    @property
    def balance(self) -> int:
        """The sum of the totals. With the usual schedule it ends at 0, as a check of the sheet."""
        return sum(self.totals)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total. Empty until the match is over."""
        return leaders(self.totals) if self.is_over else ()

    def add(
        self,
        *taken: Iterable[int],
        contract: Contract | Terms | str | None = None,
        direction: DirectionLike | None = None,
        sale: Sale | None = None,
    ) -> Self:
        """The sheet with the next hand written down.

        ``taken`` is how many each seat took: one list of four counts, or one for each of the
        hand's ``parts``. A festa counts tricks, and needs its ``direction`` or its ``sale``.
        In a free order, ``contract`` is what the hand's first seat chose.
        """
        row = SheetRow(taken, direction, sale, contract)
        if self.is_over:
            raise refuse(SheetRefusal.SHEET_FULL)
        hand = checked_hand(self.config, self._written, row)
        points = checked_scores(self.config, hand, row)
        return self._with((*self.rows, row), (*self._written, hand), (*self._points, points))

    def correct(
        self,
        deal_number: int,
        *taken: Iterable[int],
        contract: Contract | Terms | str | None = None,
        direction: DirectionLike | None = None,
        sale: Sale | None = None,
    ) -> Self:
        """The sheet with one whole row, counted from 0, written again as for :meth:`add`.

        The row keeps its contract, unless another is given.
        """
        number, rows = plain_int(deal_number), list(self.rows)
        if type(number) is not int or number not in range(len(rows)):
            raise refuse(SheetRefusal.NO_SUCH_ROW)
        rows[number] = SheetRow(taken, direction, sale, contract or rows[number].contract)
        return attrs.evolve(self, rows=rows)

    def undo(self) -> Self:
        """The sheet without its last row."""
        if not self.rows:
            raise refuse(SheetRefusal.NO_SUCH_ROW)
        return self._with(self.rows[:-1], self._written[:-1], self._points[:-1])

    def _with(
        self,
        rows: tuple[SheetRow, ...],
        written: tuple[SheetHand, ...],
        points: tuple[tuple[int, ...], ...],
    ) -> Self:
        """A copy with rows that are checked already. The constructor would check them all again."""
        sheet = copy.copy(self)
        object.__setattr__(sheet, "rows", rows)
        object.__setattr__(sheet, "_written", written)
        object.__setattr__(sheet, "_points", points)
        return sheet

    def __repr__(self) -> str:
        written = f"{len(self.rows)} of {len(self.config.schedule)} hands"
        return f"<king.ScoreSheet with {written}: totals={self.totals}>"
