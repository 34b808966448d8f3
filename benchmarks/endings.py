"""What it costs to solve an ending: python benchmarks/endings.py

Prints its figures as Markdown. Each position is reached by random play, and solved
once with a new transposition table.
"""

import argparse
import itertools
import random
import statistics
import time
from collections.abc import Iterator
from typing import Any

from report import machine, table

from cardrules import AnyGame, king, president
from cardrules.solver import TooLarge, solve

EACH_CONTRACT = [king.Config(schedule=[contract]) for contract in king.Contract]
ROWS: list[tuple[str, AnyGame, list[Any], int, int | None]] = [
    ("King, 4 tricks", king, EACH_CONTRACT, 16, None),
    ("King, 5 tricks", king, EACH_CONTRACT, 20, None),
    ("King, 5 tricks, `against=0`", king, EACH_CONTRACT, 20, 0),
    ("King, 6 tricks", king, EACH_CONTRACT, 24, None),
    ("President, 12 cards", president, [president.Config(rounds=1)], 12, None),
    ("President, 16 cards", president, [president.Config(rounds=1)], 16, None),
]


def endings(game: AnyGame, configs: list[Any], cards: int) -> Iterator[Any]:
    for seed, config in enumerate(itertools.cycle(configs)):
        rng, state = random.Random(seed), game.new_game(config, seed=seed)
        while not state.is_over and sum(map(len, state.hands)) > cards:
            state = game.apply(state, rng.choice(game.legal_actions(state)))
        if not state.is_over:
            yield state


def measure(states: list[Any], against: int | None) -> list[str]:
    nodes, milliseconds = [], []
    for state in states:
        began = time.perf_counter()
        try:
            nodes.append(solve(state, against=against).nodes)
        except TooLarge:
            continue
        milliseconds.append(1000 * (time.perf_counter() - began))
    figures = [
        summary(values)
        for values in (nodes, milliseconds)
        for summary in (statistics.median, statistics.fmean, max)
    ]
    return [*[f"{figure:,.0f}" for figure in figures], str(len(states) - len(nodes))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=70, help="for each row")
    count = parser.parse_args().positions
    rows = [
        [title, *measure(list(itertools.islice(endings(game, configs, cards), count)), against)]
        for title, game, configs, cards, against in ROWS
    ]
    heads = [f"{what} {unit}" for unit in ("nodes", "ms") for what in ("median", "mean", "most")]
    print(table(["ending", *heads, "refused"], rows))
    print(f"\n{count} positions a row. Machine: {machine()}.")


if __name__ == "__main__":
    main()
