"""The arena's resident memory over a long run of the tests' toy game.

Run it from the project's folder: python -m benchmarks.arena_memory
"""

import argparse

import psutil  # type: ignore[import-untyped]

from cardrules import arena
from cardrules.bots import random_bot
from tests import toy

CONFIG = toy.Config(players=2, rounds=1, swaps=False)
SHARES = (0.01, 0.1, 0.25, 0.5, 0.75, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1_000_000)
    parser.add_argument("--workers", type=int, default=2)
    given = parser.parse_args()
    due = list(SHARES)

    def measure(done: int, total: int) -> None:
        if not due or done < due[0] * total:
            return
        due[:] = [share for share in due if done < share * total]
        this = psutil.Process()
        own, *workers = [each.memory_info().rss / 2**20 for each in (this, *this.children(True))]
        largest = f"{max(workers):.1f}" if workers else "none"
        print(f"| {done * CONFIG.players:,} | {own:.1f} | {largest} |", flush=True)

    print("| matches | main process, MiB | largest worker, MiB |\n|--:|--:|--:|")
    arena.run(
        toy,
        random_bot,
        against=random_bot,
        config=CONFIG,
        deals=given.matches // CONFIG.players,
        workers=given.workers,
        progress=measure,
    )


if __name__ == "__main__":
    main()
