"""Which bot moves next, and how long it waits, so that people can follow and win a race."""

import random
from collections.abc import Iterable, Sequence
from typing import Any

from cardrules import Record, Table, display
from cardrules.bots import heuristic_bot
from cardrules.display import Kind

BREAK_SECONDS = 3.0
"""To read the scores. It is added to the first clock of each later deal."""
READING_SECONDS = {Kind.DEAL: 2.5, Kind.TRICK: 0.8, Kind.NEWS: 1.0, Kind.PASS: -0.4}
"""What each kind of event adds to a pause."""


def pause(record: Record, events: Iterable[object], rng: random.Random) -> float:
    """The seconds from these events to the next bot's move.

    They depend only on what everyone sees, so a pause never shows that a seat could jump in.
    """
    shows = display.of(record.game)
    kinds = set(map(shows.kind, events))
    is_race = shows.is_race(record.config) and Kind.PASS not in kinds
    invites_jumps = getattr(record.config, "jump_in", False) and Kind.PLAY in kinds
    thinking = rng.uniform(1.8, 3.2) if is_race or invites_jumps else 0.9
    return thinking + sum(READING_SECONDS.get(kind, 0) for kind in kinds)


def with_moves(table: Table, seats: Iterable[int]) -> list[int]:
    """Those of the seats that may move, in turn or out of it. This is for the host alone."""
    state, game = table.state, table.record.game
    return [seat for seat in seats if seat in state.to_act or game.legal_actions(state, seat)]


def bots_move(table: Table, seats: Sequence[int], rng: random.Random) -> Any:
    """The move of one of these bots, or ``None`` if all wait. Those out of turn are asked first."""
    by_chance = rng.sample(seats, len(seats))
    for seat in sorted(by_chance, key=lambda seat: seat in table.state.to_act):
        if (move := heuristic_bot(table.view(seat), rng)) is not None:
            return move
    return None
