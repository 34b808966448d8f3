"""This checkout beside an earlier release: python benchmarks/releases.py [--against REV] [--write]

Each side runs in a process of its own, with its own ``speed_paths.py``, and they take turns on one
core. The earlier release is taken from git, and its dependencies must be installed: 0.1.0 needs
cattrs.
"""

import argparse
import importlib
import inspect
import io
import itertools
import multiprocessing
import random
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from typing import Any

from timing import Timer, Work, one_core, paired, read_options, timer

ROOT = Path(__file__).parent.parent
FIRST_RELEASE = "ff993b9"
PATHS = (
    "`apply`",
    "`playouts`",
    "`playouts` without AVX-512",
    "`Batch`",
    "`Batch` with observations",
)
ROWS = [
    *itertools.product(("King", "President"), (*PATHS, "`sample`")),
    ("King", "`playouts` of a festa"),
    ("President", "`playouts` in quick mode"),
]

_timers: dict[tuple[str, str], Timer] = {}


def samples(game: Any, config: Any) -> Work:
    """From views at any point of the second deal, 200 draws from each in a row."""
    rng, views = random.Random(0), []
    for seed in range(20):
        states = [game.new_game(config, seed=seed)]
        while not (state := states[-1]).is_over:
            states.append(game.apply(state, rng.choice(game.legal_actions(state))))
        state = rng.choice([each for each in states[:-1] if each.deal_number])
        views.append(game.view(state, state.to_act[0]))
    return lambda: sum(bool(game.sample(view, rng)) for view in views for _ in range(200))


def _work(name: str, path: str) -> Work:
    paths, game = map(importlib.import_module, ("speed_paths", f"cardrules.{name.lower()}"))
    length = {"schedule": ["no_hearts"]} if name == "King" else {"rounds": 1}
    twice = {"schedule": ["no_hearts"] * 2} if name == "King" else {"rounds": 2}
    config = game.Config(**length)
    # Both sides make new float32 arrays, which is all that 0.1.0 can do.
    plain = {"reuse": False} if "reuse" in inspect.signature(paths.batch).parameters else {}
    makers = {
        "`apply`": lambda: paths.engine_loop(game, config),
        "`playouts`": lambda: paths.playouts(game, config),
        "`playouts` without AVX-512": lambda: paths.playouts_without_lanes(game, config),
        "`playouts` of a festa": lambda: paths.playouts(game, game.Config(schedule=["festa"])),
        "`playouts` in quick mode": lambda: paths.playouts(game, game.Config(mode="quick")),
        "`Batch`": lambda: paths.batch(config, **plain),
        "`Batch` with observations": lambda: paths.batch(config, observe=True, **plain),
        "`sample`": lambda: samples(game, game.Config(**twice)),
    }
    return makers[path]()  # type: ignore[no-any-return, no-untyped-call]


def _rate(row: tuple[str, str], seconds: float) -> float:
    if row not in _timers:
        _timers[row] = timer(_work(*row), seconds)
    return _timers[row]()


def _use(tree: Path) -> None:
    sys.path[:0] = [str(tree / "src"), str(tree / "benchmarks")]


def _process(tree: Path) -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _use, (tree,))


def compared(earlier: Path, options: argparse.Namespace) -> Iterator[tuple[str, list[float]]]:
    def side(process: Executor, row: tuple[str, str]) -> Timer:
        return lambda: process.submit(_rate, row, options.seconds).result()

    with one_core(), _process(ROOT) as ours, _process(earlier) as theirs:
        for row in ROWS:
            if options.only in (name := ", ".join(row)):
                print(f"Timing {name}", file=sys.stderr)
                yield name, paired(side(ours, row), side(theirs, row), options.repeats).ratios


def main() -> None:
    # Imported here, since a worker must not load this checkout's package before it picks its own.
    from report import machine, spread, table, write

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=FIRST_RELEASE, help="a commit or a tag")
    parser.add_argument("--write", action="store_true", help="refresh the manual's page")
    options = read_options(parser)
    archive = subprocess.check_output(["git", "archive", options.against], cwd=ROOT)
    with tempfile.TemporaryDirectory() as earlier, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(earlier, filter="data")
        rows = [[name, spread(ratios)] for name, ratios in compared(Path(earlier), options)]
    heads = ["path", f"ratio to {options.against} (lowest to highest)"]
    print(text := f"Machine: {machine()}.\n\n{table(heads, rows)}")
    if options.write:
        write("releases", text)


if __name__ == "__main__":
    main()
