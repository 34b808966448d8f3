"""When each bot acts."""

import random
from collections.abc import Iterable

_IN_TURNS = 0.7
_RACING = 3.0
"""Seconds: about what a person needs to read the top play and type an answer."""
_UNWATCHED_SHARE = 0.25
"""Of the racing pace, while the player cannot race."""


class Pace:
    def __init__(self, seconds: float | None, *, is_race: bool, watched: bool) -> None:
        """``watched`` is whether a person is at the terminal, and needs time to read."""
        self._is_race = is_race
        self._chosen = seconds
        self._usual = _RACING if is_race else _IN_TURNS * watched
        self._since: dict[int, tuple[float, float]] = {}
        """For each bot that may act: when it began to think, and its share of the pace."""

    def restart(self) -> None:
        """The position has changed, so every bot thinks afresh."""
        self._since.clear()

    def next_bot(
        self,
        bots: Iterable[int],
        now: float,
        rng: random.Random,
        *,
        racing: bool,
        clock: float | None = None,
    ) -> tuple[float, int] | None:
        """When the first of ``bots`` will act, and its seat.

        ``racing`` is whether the player may act too, and ``clock`` the seconds for a move.
        """
        self._since = {
            seat: self._since.get(seat) or (now, rng.uniform(0.75, 1.5) if self._is_race else 1)
            for seat in bots
        }
        usual = min(self._usual, clock / 3) if clock else self._usual
        seconds = usual if self._chosen is None else self._chosen
        seconds *= _UNWATCHED_SHARE if self._is_race and not racing else 1
        due = [
            (since + share * seconds, share, seat) for seat, (since, share) in self._since.items()
        ]
        return min(due)[::2] if due else None
