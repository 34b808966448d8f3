"""Pick a card in King by random playouts. Needs the extra ``fast``."""

import random

from cardrules import fast, king


def mean_scores(view: king.View, rng: random.Random) -> dict[king.Move, float]:
    """Each move's mean score, over 50 guesses at the hidden cards and 200 games from each."""
    means = dict.fromkeys(view.legal_actions, 0.0)
    for _ in range(50):
        world, seed = king.sample(view, rng), rng.getrandbits(64)
        for move in means:
            scores = fast.playouts(king.apply(world, move), 200, seed=seed)
            means[move] += scores[:, move.seat].mean() / 50
    return means


if __name__ == "__main__":
    state = king.new_game(king.Config(schedule=["no_queens"]), seed=7)
    means = mean_scores(king.view(state, state.to_act[0]), random.Random(0))
    for move, mean in means.items():
        print(f"{move}: {mean:.1f}")
    print("Best:", max(means, key=means.__getitem__))
