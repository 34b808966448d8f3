"""Learn any preset of President or King on ``fast.Batch``. Needs the extra ``fast``.

A small network in NumPy scores each legal move from the move's features. It learns by REINFORCE
with a learnt baseline, playing every seat or, with ``--rival heuristic``, one against that bot.
"""

import argparse
import random
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from cardrules import GameView, arena, encoding, fast, king, president
from cardrules.bots import Bot, heuristic_bot, random_bot

Array = NDArray[Any]
PRESETS: dict[str, tuple[Any, Any]] = {
    **{name: (president, attrs.evolve(it, rounds=1)) for name, it in president.PRESETS.items()},
    **{name: (king, config) for name, config in king.PRESETS.items()},
}
GAMES, HIDDEN, RATE = 256, 64, 0.004


class Learner:
    """One hidden layer. The outputs are a liking for each feature of a move, and the baseline."""

    def __init__(self, config: Any, rng: np.random.Generator) -> None:
        self.features = encoding.action_features(config)
        shapes = (encoding.observation_size(config), HIDDEN), (HIDDEN, self.features.shape[1] + 1)
        self.weights = [0.05 * rng.standard_normal(shape, np.float32) for shape in shapes]
        self.sizes = [np.full_like(each, 1e-5) for each in self.weights]

    def hidden(self, seen: Array) -> Array:
        return np.asarray(seen @ self.weights[0]).clip(min=0)

    def scores(self, seen: Array, games: Array, ids: Array) -> Array:
        """A score for each legal move, which is ``ids[i]`` in the row ``games[i]`` of ``seen``."""
        likings = self.hidden(seen) @ self.weights[1][:, :-1]
        return np.asarray(np.einsum("mf,mf->m", likings[games], self.features[ids]))

    def explore(
        self, seen: Array, games: Array, ids: Array, rng: np.random.Generator
    ) -> tuple[Array, Array]:
        """Draw each game's id by softmax. Also say how its features differ from those expected."""
        scores, firsts = self.scores(seen, games, ids), np.searchsorted(games, range(len(seen)))
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[games])
        chances = odds / np.add.reduceat(odds, firsts)[games]
        expected = np.add.reduceat(chances[:, None] * self.features[ids], firsts)
        drawn = ids[np.lexsort((-scores - rng.gumbel(size=len(ids)), games))[firsts]]
        return drawn, self.features[drawn] - expected

    def learn(self, seen: Array, differences: Array, rewards: Array) -> None:
        """Make each move likelier if its seat then scored more than expected. One RMSProp step."""
        hidden, gains = self.hidden(seen), (rewards - rewards.mean()) / (rewards.std() or 1)
        surprise = (gains - hidden @ self.weights[1][:, -1])[:, None]
        out = np.hstack([differences * surprise, 0.2 * surprise]) / len(seen)
        slopes = seen.T @ (out @ self.weights[1].T * (hidden > 0)), hidden.T @ out
        for weights, size, slope in zip(self.weights, self.sizes, slopes, strict=True):
            size += 0.05 * (slope**2 - size)
            weights += RATE * slope / (np.sqrt(size) + 1e-6)

    def __call__(self, view: GameView[Any], rng: random.Random) -> Any:
        """As a bot, it makes the move that it scores highest."""
        games, ids = np.nonzero(encoding.legal_mask(view)[None])
        scores = self.scores(encoding.observation(view)[None], games, ids)
        return encoding.action_from_id(view, ids[scores.argmax()])


def play(learner: Learner, batch: fast.Batch, rng: np.random.Generator) -> list[Array]:
    """One deal in each game. For each choice: what was seen, its difference, and its reward."""
    rewards, done, steps = np.zeros(batch.scores.shape, np.float32), np.zeros(GAMES, bool), []
    while not done.all():
        seen, (games, ids) = batch.observations(), batch.legal_ids()
        drawn, differences = learner.explore(seen, games, ids, rng)
        kept = np.flatnonzero(~done & (np.bincount(games) > 1))
        steps.append((seen[kept], differences[kept], kept, batch.seats[kept]))
        step, _ = batch.step_with_endings(drawn, idle=done)
        rewards += step.rewards
        done |= step.deal_ended
    *choices, games, seats = map(np.concatenate, zip(*steps, strict=True))
    return [*choices, rewards[games, seats]]


def report(updates: int, learner: Learner, rival: Bot, preset: str, deals: int) -> None:
    game, config = PRESETS[preset]
    wins = arena.run(game, learner, against=rival, config=config, deals=deals, seed=1)[0].win_rate
    print(f"After {updates} updates: first in {wins.mean:.1%} ({wins.low:.1%} to {wins.high:.1%})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", nargs="?", choices=PRESETS, default="le_president")
    parser.add_argument("--updates", type=int, default=80)
    parser.add_argument("--deals", type=int, default=100, help="for each measurement")
    parser.add_argument("--rival", choices=["itself", "heuristic"], default="itself")
    given, rng = parser.parse_args(), np.random.default_rng(0)
    game, config = PRESETS[given.preset]
    learner, rival = Learner(config, rng), heuristic_bot if given.rival == "heuristic" else None
    seats = [None] + [rival] * (game.players(config) - 1)  # The learner plays each None.
    batch = fast.Batch(config, GAMES, seed=0, bots=seats)
    report(0, learner, rival or random_bot, given.preset, given.deals)
    for _ in range(given.updates):
        learner.learn(*play(learner, batch, rng))
    report(given.updates, learner, rival or random_bot, given.preset, given.deals)
