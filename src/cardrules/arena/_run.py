"""Measuring the bots of one table."""

import os
from concurrent.futures import Executor
from typing import Any, TypeVar

from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.options import checked_whole
from cardrules._core.own_states import example_state
from cardrules._core.protocols import Game
from cardrules.arena._conduct import conduct
from cardrules.arena._limit import STARTUP_SECONDS, limit_of
from cardrules.arena._lineup import Bots, line_up
from cardrules.arena._plan import Plan
from cardrules.arena._progress import Progress
from cardrules.arena._result import Result
from cardrules.arena._seating import Partners, Schedule, circle_of, sides_of
from cardrules.arena._tally import Tally

C = TypeVar("C")


def run(
    game: Game[C, Any, Any, Any, Any, Any],
    bots: Bots,
    *,
    against: Bots | None = None,
    config: C | None = None,
    deals: int = 200,
    seed: int | None = None,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | Progress | None = None,
    partners: Partners | None = None,
    move_seconds: float | None = None,
    startup_seconds: float = STARTUP_SECONDS,
    log: str | os.PathLike[str] | None = None,
    records: bool = False,
    overwrite: bool = False,
) -> Result:
    """Play ``deals`` different matches, each until every bot has had every hand.

    The bots' order around the table changes from deal to deal, so every seating counts equally.

    :param bots: One bot, a list of them, or a dict from names to bots. A bot that is in
        the list twice gets one row. Each seat of each match plays with its own ``deepcopy``.
    :param against: Fills the seats that are left. Several take turns to do so.
    :param config: The game's options, if not the default ones.
    :param seed: Decides the cards and the bots' random numbers, whatever the workers. Leave it
        out for a bot that you do not trust: a small seed can be guessed.
    :param max_rounds: Where a match with no limit ends.
    :param workers: How many processes to start. With ``executor``, how many of its workers to
        keep busy, if more than 32. With neither, the matches are played in this process.
    :param executor: Plays the matches, and is left running.
    :param progress: Whether to draw a bar on standard error, which by default a terminal gets,
        or a function to call with the deals done and the deals in all.
    :param partners: The seats that play together, such as ``[(0, 2), (1, 3)]``. The bots that
        were given for them stay partners. By default the game's own ``partners(config)``, if any.
    :param move_seconds: The most that a bot may take over a move. By default there is no limit.
    :param startup_seconds: Added to that for a bot's first move on each worker.
    :param log: A ``.jsonl`` or ``.csv`` file that gets each deal's scores as it is finished.
    :param records: Whether a ``.jsonl`` log also gets the record of each match.
    :param overwrite: Whether the log may replace a file that exists.
    :raises BotError: A bot raised, made an illegal move or ran out of time.
    :raises ArenaError: A worker was lost, or the log could not be written.
    :raises Interrupted: Ctrl-C. Like the other two, it has the ``result`` so far.
    """
    example = example_state(game, config)
    sides = sides_of(game, example.config, partners)
    lineup, order = line_up(bots, against, game.players(example.config))
    circle = circle_of([[order[seat] for seat in side] for side in sides], lineup.names)
    limit = limit_of(move_seconds, startup_seconds)
    plan = Plan(example, lineup, Schedule(sides, (circle,)), seed, max_rounds, limit, records)
    tally = Tally(plan)
    conduct(tally, checked_whole("deals", deals, 1), workers, executor, progress, log, overwrite)
    return tally.result()
