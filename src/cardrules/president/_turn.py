"""Whose turn it is, who has passed, and who still holds cards."""

from __future__ import annotations

import functools
from typing import NamedTuple, TypeAlias

from cardrules.president._config import Config, Mode

Seats: TypeAlias = tuple[int, ...]

_cached = functools.lru_cache(maxsize=1 << 16)
"""The same few turns come up again and again, so each one's successors are looked up."""


class Turn(NamedTuple):
    """A seat is *in the trick* if it holds cards and has not passed."""

    quick: bool
    """Whether every seat in the trick may act at once (P19)."""
    top_seat_acts: bool
    """Whether the seat that made the top play may answer it too (P19, P29)."""
    holding: Seats
    """Ascending, as the next two are."""
    passed: Seats = ()
    to_act: Seats = ()
    """Empty once nobody is left to answer, so that the trick closes."""
    clockwise: bool = True

    @staticmethod
    def as_dealt(config: Config, clockwise: bool) -> Turn:
        quick = config.mode is Mode.QUICK
        top_seat_acts = config.beat_own_play if quick else config.top_seat_answers
        return Turn(quick, top_seat_acts, tuple(range(config.players)), clockwise=clockwise)

    @property
    def in_trick(self) -> Seats:
        return tuple([seat for seat in self.holding if seat not in self.passed])

    def next_among(self, seats: Seats, seat: int) -> int:
        """The first of ``seats`` after ``seat`` in the direction of play. It comes last itself."""
        if self.clockwise:
            return min([other for other in seats if other > seat] or seats)
        return max([other for other in seats if other < seat] or seats)

    def turned_round(self) -> Turn:
        return self._replace(clockwise=not self.clockwise)

    def opener_after(self, winner: int) -> int:
        """The seat that made the top play opens, or else the next that has cards (P9)."""
        return winner if winner in self.holding else self.next_among(self.holding, winner)

    @_cached
    def opened_by(self, opener: int) -> Turn:
        """A new trick, in which all passes are forgotten."""
        return self._replace(passed=(), to_act=self.holding if self.quick else (opener,))

    @_cached
    def moved_on(self, seat: int, top_seat: int) -> Turn:
        """The turn once ``seat`` has had its own, in a trick whose top play is ``top_seat``'s."""
        return self._replace(to_act=self._next_to_act(seat, top_seat))

    def _next_to_act(self, seat: int, top_seat: int) -> Seats:
        in_trick = self.in_trick
        rivals = tuple([other for other in in_trick if other != top_seat])
        if self.quick:  # A quick trick closes once the top play has no rival (P20).
            return in_trick if rivals and self.top_seat_acts else rivals
        if self.top_seat_acts:  # It goes round until everyone has passed (P29).
            return (self.next_among(in_trick, seat),) if in_trick else ()
        following = self.next_among((*rivals, top_seat), seat)  # It goes round once (P8).
        return () if following == top_seat else (following,)

    @_cached
    def after_pass(self, seat: int, top_seat: int) -> Turn:
        passed = tuple(sorted((*self.passed, seat)))
        return self._replace(passed=passed).moved_on(seat, top_seat)

    @_cached
    def with_passes_forgotten(self) -> Turn:
        return self._replace(passed=())

    @_cached
    def without(self, seat: int) -> Turn:
        """The turn once a seat has no cards."""
        return self._replace(
            holding=tuple([other for other in self.holding if other != seat]),
            passed=tuple([other for other in self.passed if other != seat]),
        )
