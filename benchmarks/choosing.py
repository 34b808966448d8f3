"""How much choosing King's contract is worth: python benchmarks/choosing.py [--seed N]

Under the preset turkish, each bot plays three copies of itself that choose a contract at random.
A copy names the trumps that the heuristic would, and every seat plays its cards by the heuristic,
so the choice of contract is the only difference. The budget is in simulations, so the figures do
not depend on the machine.
"""

import argparse
import random
import secrets
from typing import Any

from cardrules import arena, king
from cardrules.bots import Bot, SearchBot, heuristic_bot
from cardrules.king._parts.heuristic import ranked

SEARCH = SearchBot(simulations=60)


def at_random(view: king.View, rng: random.Random) -> Any:
    if view.phase is not king.Phase.CHOOSE:
        return heuristic_bot(view, rng)
    best_first: list[Any] = ranked(view, view.legal_actions)
    name = rng.choice(sorted({move.contract for move in best_first}))
    return next(move for move in best_first if move.contract == name)


def by_search(view: king.View, rng: random.Random) -> Any:
    return (SEARCH if view.phase is king.Phase.CHOOSE else heuristic_bot)(view, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbits(32), help="by default, fresh")
    seed, config = parser.parse_args().seed, king.PRESETS["turkish"]
    rows: list[tuple[str, Bot, int]] = [
        ("heuristic_bot", heuristic_bot, 60),
        ("SearchBot", by_search, 40),
    ]
    for name, bot, deals in rows:
        result = arena.run(king, bot, against=at_random, config=config, deals=deals, seed=seed)
        score = result[0].score
        interval = f"{score.mean:+.0f} ({score.low:+.0f} to {score.high:+.0f})"
        print(f"{name}: {interval} points a match, {deals} deals, seed {seed}", flush=True)


if __name__ == "__main__":
    main()
