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
from typing import Any, TypeAlias

import attrs
import speed_paths as paths
import user_rules
from report import spread, table, write
from speed_paths import DOU_DIZHU, HEARTS
from speed_report import Row, chart, figures
from timing import Work, one_core, paired, read_options, timer

from cardrules import AnyGame, king, president

NO_HEARTS = king.Config(schedule=["no_hearts"])
ROUND = president.Config(rounds=1)
UECDA = attrs.evolve(president.PRESETS["uecda"], rounds=1)
GAMES: dict[str, tuple[AnyGame, Any, Any]] = {
    "King": (king, NO_HEARTS, HEARTS),
    "President": (president, ROUND, DOU_DIZHU),
}
PEER_NAMES = {"King": "Hearts", "President": "Dou Dizhu"}
VARIANTS = {
    "King": ("of a festa", king.Config(schedule=["festa"])),
    "President": ("in quick mode", president.Config(rounds=1, mode="quick")),
}
USER_RULES = {"King": user_rules.FOR_KING, "President": user_rules.FOR_PRESIDENT}
PYTHON_TARGETS = {
    "King": {"view": (0.86, 1.07), "observation": (0.29, 0.36), "apply": (0.61, 0.81)},
    "President": {"view": (0.58, 0.72), "observation": (0.25, 0.31), "apply": (0.53, 0.7)},
}
FIRST_USE = {
    "`playouts`": "fast.playouts(game.new_game(config), 1000)",
    "`Batch`": "b = fast.Batch(config, 8); b.legal_masks(); b.observations(); "
    "b.step(b.random_ids())",
    "`SearchBot`": "s = game.new_game(config); "
    "bots.SearchBot()(game.view(s, s.to_act[0]), random.Random())",
}
FIRST_CONFIGS: dict[AnyGame, str] = {king: "portuguese", president: "uecda"}
Peer: TypeAlias = tuple[str, Work]
Path: TypeAlias = tuple[str, Work, Peer, tuple[float, ...]]
"""A row's name, our loop, the loop beside it, and the floor and the aim if it has them."""


def from_python() -> Iterator[Path]:
    observing = (
        "Dou Dizhu, `observation_tensor()` and `child()`",
        paths.spiel_observing_loop(DOU_DIZHU),
    )
    for name, (game, config, peer) in GAMES.items():
        wanted = PYTHON_TARGETS[name]
        yield f"{name}, `view` and `apply`", paths.bot_loop(game, config), observing, wanted["view"]
        with_arrays = paths.bot_loop(game, config, observe=True)
        yield f"{name}, the same with `observation`", with_arrays, observing, wanted["observation"]
        child = f"{PEER_NAMES[name]}, `child()`", paths.spiel_loop(peer)
        yield f"{name}, `apply` alone", paths.engine_loop(game, config), child, wanted["apply"]


def compiled() -> Iterator[Path]:
    child = "Dou Dizhu, `child()`", paths.spiel_loop(DOU_DIZHU)
    for name, (game, config, peer) in GAMES.items():
        rollouts = f"{PEER_NAMES[name]}, C++ rollouts", paths.spiel_rollouts(peer)
        observing = paths.batch(config, observe=True)
        yield f"{name}, `Batch` with int8 observations, reused", observing, child, (12, 25)
        plain = paths.batch(config, observe=True, reuse=False)
        yield f"{name}, `Batch` with float32 observations, new", plain, child, ()
        yield f"{name}, `Batch` with masks only", paths.batch(config), child, ()
        yield f"{name}, `playouts`", paths.playouts(game, config), rollouts, (20, 40)
        what, variant = VARIANTS[name]
        yield f"{name}, `playouts` {what}", paths.playouts(game, variant), rollouts, ()
        heuristic = paths.mean_scores(game, config, by_policy=False)
        yield f"{name}, `mean_scores` by the heuristic", heuristic, rollouts, ()
        policy, beside = (
            paths.mean_scores(game, config, by_policy=True),
            ("The heuristic", heuristic),
        )
        yield f"{name}, `mean_scores` by a user's policy", policy, beside, (0.33,)


def house_rules() -> Iterator[Path]:
    for name, (game, config, _) in GAMES.items():
        ruled = attrs.evolve(config, house_rules=USER_RULES[name])
        for what, loop in (("`apply`", paths.engine_loop), ("`playouts`", paths.playouts)):
            default = "The default rules", loop(game, config)
            yield f"{name}, {what} with two rules of a user's", loop(game, ruled), default, (0.7,)
    default = "The default rules", paths.engine_loop(president, ROUND)
    uecda = paths.engine_loop(president, UECDA)
    yield "President, `apply` under `uecda`", uecda, default, (0.2, 0.5)
    two_decks = paths.engine_loop(president, attrs.evolve(ROUND, decks=2))
    yield "President, `apply` with two decks", two_decks, default, (0.5,)
    default = "The default rules", paths.steps(ROUND)
    yield "President, `Batch.step` under `uecda`", paths.steps(UECDA), default, (0.2, 0.5)
    rollouts = "Dou Dizhu, C++ rollouts", paths.spiel_rollouts(DOU_DIZHU)
    searching = paths.search_rollouts(president, UECDA)
    yield "President, a search's rollouts under `uecda`", searching, rollouts, (0.5, 2)


SECTIONS = {"From Python": from_python, "Compiled": compiled, "House rules": house_rules}


def timed(rows: Iterator[Path], options: argparse.Namespace) -> Iterator[Row]:
    for name, ours, (beside, theirs), targets in rows:
        if options.only in name:
            print(f"Timing {name}", file=sys.stderr)
            timers = timer(ours, options.seconds), timer(theirs, options.seconds)
            yield Row(name, beside, paired(*timers, options.repeats), targets)


def two_threads(game: AnyGame, config: Any, options: argparse.Namespace) -> str:
    loops = (paths.playouts(game, config, 1 << 20, threads, deals=1) for threads in (2, 1))
    two, one = (timer(loop, options.seconds, time.perf_counter) for loop in loops)
    return spread(paired(two, one, options.repeats).ratios)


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
        f"import random, time; from cardrules import bots, fast, {game.name} as game; "
        f"config = game.PRESETS[{FIRST_CONFIGS[game]!r}]; "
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
    options = read_options(parser)
    if options.write and options.only:
        parser.error("--write needs every row, so leave out --only")
    with one_core():
        sections = {title: [*timed(rows(), options)] for title, rows in SECTIONS.items()}
    text = figures(sections, options.repeats)
    if not options.only:
        costs = {name: apart(*sides, options) for name, sides in GAMES.items()}
        rows = [[what, *[each[what] for each in costs.values()]] for what in costs["King"]]
        text += f"\n\n## Threads, memory, dealing and compiling\n\n{table(['', *costs], rows)}"
    print(text)
    if options.write:
        beside_openspiel = sections["From Python"] + sections["Compiled"]
        write("speed", text, chart([row for row in beside_openspiel if row.targets[1:]]))


if __name__ == "__main__":
    main()
