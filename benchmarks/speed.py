"""cardrules beside OpenSpiel: python benchmarks/speed.py [--write]

Prints its figures as Markdown. With --write it also puts them in docs/figures/speed.md, and draws
docs/_static/speed.svg.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import speed_paths as paths
from report import table, write
from speed_paths import DOU_DIZHU, HEARTS, Work
from speed_report import Comparison, Row, chart, figures, spread

from cardrules import AnyGame, king, president

NO_HEARTS = king.Config(schedule=["no_hearts"])
ROUND = president.Config(rounds=1)
GAMES: dict[str, tuple[AnyGame, Any, Any]] = {
    "King": (king, NO_HEARTS, HEARTS),
    "President": (president, ROUND, DOU_DIZHU),
}
FIRST_USE = {
    "`playouts`": "fast.playouts(game.new_game(), 1000)",
    "`Batch`": "b = fast.Batch(game.Config(), 8); b.legal_masks(); b.observations(); "
    "b.step(b.random_ids())",
}


def rate(work: Work, seconds: float, clock: Callable[[], float]) -> float:
    moves, start = 0.0, clock()
    while (spent := clock() - start) < seconds or not moves:
        moves += work()
    return moves / spent


def paired(
    ours: Work, theirs: Work, options: argparse.Namespace, clock: Callable[[], float]
) -> Comparison:
    """Both warm up, and then they take turns at going first."""
    sides: list[tuple[Work, list[float]]] = [(ours, []), (theirs, [])]
    for work, _ in sides:
        work()
        rate(work, options.seconds, clock)
    for repeat in range(options.repeats):
        for work, rates in reversed(sides) if repeat % 2 else sides:
            rates.append(rate(work, options.seconds, clock))
    return Comparison(sides[0][1], sides[1][1])


@contextmanager
def one_core() -> Iterator[None]:
    if sys.platform != "linux":  # Only Linux can pin. Every loop is on one thread all the same.
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def beside_openspiel(options: argparse.Namespace) -> tuple[list[Row], list[Row]]:
    """The paths that have targets, and then the others."""

    def row(path: str, ours: Work, theirs: tuple[str, Work], *targets: float) -> Row:
        print(f"Timing {path}", file=sys.stderr)
        return Row(path, theirs[0], paired(ours, theirs[1], options, time.process_time), targets)

    hearts_loop = "Hearts, `child()`", paths.spiel_loop(HEARTS)
    dizhu_loop = "Dou Dizhu, `child()`", paths.spiel_loop(DOU_DIZHU)
    hearts_cpp = "Hearts, C++ rollouts", paths.spiel_rollouts(HEARTS)
    dizhu_cpp = "Dou Dizhu, C++ rollouts", paths.spiel_rollouts(DOU_DIZHU)
    festa, quick = king.Config(schedule=["festa"]), president.Config(rounds=1, mode="quick")
    without_lanes = paths.playouts_without_lanes
    return [
        row("King, `apply`", paths.engine_loop(king, NO_HEARTS), hearts_loop, 0.7, 1.5),
        row("President, `apply`", paths.engine_loop(president, ROUND), dizhu_loop, 0.6, 1.5),
        row("King, `playouts`", paths.playouts(king, NO_HEARTS), hearts_cpp, 3, 10),
        row("President, `playouts`", paths.playouts(president, ROUND), dizhu_cpp, 10, 30),
        row("King, `Batch`", paths.batch(NO_HEARTS), hearts_loop, 5, 20),
        row("President, `Batch`", paths.batch(ROUND), dizhu_loop, 5, 20),
    ], [
        row("King, `playouts`, no lanes", without_lanes(king, NO_HEARTS), hearts_cpp),
        row("President, `playouts`, no lanes", without_lanes(president, ROUND), dizhu_cpp),
        row("King, `playouts` of a festa", paths.playouts(king, festa), hearts_cpp),
        row("President, `playouts` in quick mode", paths.playouts(president, quick), dizhu_cpp),
        row("King, `Batch` with observations", paths.batch(NO_HEARTS, observe=True), hearts_loop),
        row("President, `Batch` with observations", paths.batch(ROUND, observe=True), dizhu_loop),
    ]


def two_threads(game: AnyGame, config: Any, options: argparse.Namespace) -> str:
    two, one = (paths.playouts(game, config, 1 << 20, threads, deals=1) for threads in (2, 1))
    return spread(paired(two, one, options, time.perf_counter).ratios)


def microseconds(deal: Callable[[], object]) -> str:
    times = timeit.repeat(deal, timer=time.process_time, number=500, repeat=5)
    return f"{statistics.median(times) / 500 * 1e6:.0f} µs"


def bytes_a_state(game: AnyGame) -> str:
    """What keeping every state of whole default matches adds, once shared tables are filled."""

    def keep_all() -> list[Any]:
        rng, kept = random.Random(0), []
        for seed in range(20):
            kept.append(state := game.new_game(game.Config(), seed=seed))
            while not state.is_over:
                kept.append(state := game.apply(state, rng.choice(game.legal_actions(state))))
        return kept

    keep_all()
    tracemalloc.start()
    states = keep_all()
    added = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return f"{added / len(states):.0f} bytes"


def first_use(game: AnyGame, code: str) -> str:
    """In a new process with an empty cache, and then in a second one."""
    program = (
        f"import time; from cardrules import fast, {game.name} as game; "
        f"start = time.process_time(); {code}; print(time.process_time() - start)"
    )
    with tempfile.TemporaryDirectory() as cache:
        env = {**os.environ, "NUMBA_CACHE_DIR": cache}
        cold, warm = (
            float(subprocess.check_output([sys.executable, "-c", program], env=env))
            for _ in range(2)
        )
    return f"{cold:.1f} s, then {warm:.1f} s"


def apart(game: AnyGame, config: Any, theirs: Any, options: argparse.Namespace) -> dict[str, str]:
    print(f"Timing {game.name}'s threads, dealing and compiling", file=sys.stderr)
    rng = random.Random(0)
    return {
        "`playouts`, two threads against one": two_threads(game, config, options),
        "A kept state": bytes_a_state(game),
        "Dealing, by `new_game`": microseconds(lambda: game.new_game(config, seed=1)),
        "OpenSpiel's dealing, from Python": microseconds(lambda: paths.spiel_deal(theirs, rng)),
        **{
            f"First use of {name}: compiled, then cached": first_use(game, code)
            for name, code in FIRST_USE.items()
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="refresh the manual's page and chart")
    parser.add_argument("--repeats", type=int, default=15, help="pairs of timings for each row")
    parser.add_argument("--seconds", type=float, default=0.15, help="the length of one timing")
    options = parser.parse_args()
    if options.repeats < 1 or not options.seconds > 0:
        parser.error("--repeats and --seconds must be above 0")
    with one_core():
        main_rows, more_rows = beside_openspiel(options)
    costs = {name: apart(*sides, options) for name, sides in GAMES.items()}
    rows = [[what, *[each[what] for each in costs.values()]] for what in costs["King"]]
    text = figures(main_rows, more_rows, table(["", *costs], rows))
    print(text)
    if options.write:
        write("speed", text, chart(main_rows))


if __name__ == "__main__":
    main()
