"""How costs grow with the length of a match: ``python benchmarks/scale.py``.

It prints two Markdown tables. Times are CPU time, and each is the best of several.
"""

import argparse
import platform
import random
import time
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import cardrules
from cardrules import AnyGame, Record, Table, king, president

MATCHES = 5
POSITIONS = 40
"""How many of a round's first positions are timed, so that each round has as much history."""

Position = tuple[Table, Any]
"""A table, and the move that comes next."""


def random_match(game: AnyGame, config: object, seed: int) -> Iterator[Position]:
    table, rng = Table.start(game, config, now=0, seed=seed), random.Random(seed)
    while not table.state.is_over:
        move = rng.choice(game.legal_actions(table.state))
        yield table, move
        table = table.submit(move.seat, move, now=0).table


def seconds(call: Callable[[], object], number: int = 1) -> float:
    return timeit.timeit(call, "gc.enable()", timer=time.process_time, number=number) / number


def views(positions: list[Position]) -> None:
    for table, move in positions:
        table.view(move.seat)


def actions(positions: list[Position]) -> None:
    for table, move in positions:
        table.submit(move.seat, move, now=1, ticket=table.ticket)


def compare_rounds(game: AnyGame, config: object, rounds: int) -> None:
    first: list[Position] = []
    last: list[Position] = []
    for seed in range(MATCHES):
        ends: dict[int, list[Position]] = {0: [], rounds - 1: []}
        for table, move in random_match(game, config, seed):
            ends.get(table.state.deal_number, []).append((table, move))
        first += ends[0][:POSITIONS]
        last += ends[rounds - 1][:POSITIONS]
    for name, task in (("`view`", views), ("`submit`", actions)):
        runs = [
            [seconds(partial(task, each), 5) / len(each) for each in (first, last)]
            for _ in range(15)
        ]
        early, late = map(min, zip(*runs, strict=True))
        times = f"{early * 1e6:.1f} µs | {late * 1e6:.1f} µs | {late / early:.2f}"
        print(f"| {game.name} | {name} | {times} |", flush=True)


def peak_bytes(call: Callable[[], object]) -> int:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure_loading(rounds: int) -> None:
    for position in random_match(president, president.Config(rounds=rounds), 0):
        table = position[0]
    sources: list[tuple[str, Callable[[str], object], str]] = [
        ("record, as text", Record.parse, str(table.record)),
        ("table, as JSON", cardrules.from_json, cardrules.to_json(table)),
        ("state, as JSON", cardrules.from_json, cardrules.to_json(table.state)),
    ]
    count = len(table.record.actions)
    del table, position  # Or the garbage collector would walk this match too.
    for name, read, text in sources:
        load = partial(read, text)
        cost = f"{min(seconds(load) for _ in range(2)):.2f} s | {peak_bytes(load) / 1e6:.1f} MB"
        print(
            f"| {name} | {rounds:,} | {count:,} | {len(text) / 1e6:.2f} MB | {cost} |", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000, help="the length of a long match")
    rounds = parser.parse_args().rounds
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    print(f"| game | call | round 1 | round {rounds:,} | ratio |\n|---|---|--:|--:|--:|")
    compare_rounds(president, president.Config(rounds=rounds), rounds)
    compare_rounds(king, king.Config(schedule=[king.Contract.NO_TRICKS] * rounds), rounds)
    print("\n| loading | rounds | actions | size | time | peak memory |\n|---|--:|--:|--:|--:|--:|")
    measure_loading(rounds)
    measure_loading(10 * rounds)


if __name__ == "__main__":
    main()
