"""How costs grow with the length of a match: ``python benchmarks/scale.py``.

It prints two Markdown tables.
"""

import argparse
import platform
import random
import statistics
import time
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import cardrules
from cardrules import AnyGame, Record, Table, king, president

MATCHES = 5


def random_match(game: AnyGame, config: object, seed: int) -> Iterator[tuple[Table, float, float]]:
    """Each table, with the seconds that a view of it took, and that its next move did."""
    table, rng = Table.start(game, config, now=0, seed=seed), random.Random(seed)
    while not table.state.is_over:
        move = rng.choice(game.legal_actions(table.state))
        began = time.perf_counter()
        table.view(move.seat)
        viewed = time.perf_counter()
        after = table.submit(move.seat, move, now=0, ticket=table.ticket).table
        yield table, viewed - began, time.perf_counter() - viewed
        table = after


def seconds(call: Callable[[], object]) -> float:
    return timeit.timeit(call, "gc.enable()", timer=time.process_time, number=1)


def compare_rounds(game: AnyGame, config: object, rounds: int) -> None:
    ends: dict[int, list[list[float]]] = {0: [], rounds - 1: []}
    for seed in range(MATCHES):
        for table, *times in random_match(game, config, seed):
            ends.get(table.state.deal_number, []).append(times)
    for column, name in enumerate(("`view`", "`submit`")):
        early, late = (statistics.median(row[column] for row in rows) for rows in ends.values())
        cells = f"{early * 1e6:.1f} µs | {late * 1e6:.1f} µs | {late / early:.2f}"
        print(f"| {game.name} | {name} | {cells} |", flush=True)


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
