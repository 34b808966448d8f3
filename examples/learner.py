"""Learn a round of President on ``fast.Batch``. Needs the extra ``fast``.

The policy is a small network in NumPy, and it learns by REINFORCE with a learnt baseline. It
plays every seat itself or, with ``--rival heuristic``, one seat against the compiled heuristic.
"""

import argparse
import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardrules import arena, encoding, fast, president
from cardrules.bots import Bot, heuristic_bot, random_bot

Array = NDArray[Any]
CONFIG = president.Config(rounds=1)
PLAYS = 53  # The other ids are gifts, and a single round has no exchange.
GAMES, HIDDEN, RATE = 256, 64, 0.004


class Learner:
    """One hidden layer. The outputs are a preference for each id, and last the baseline."""

    def __init__(self, rng: np.random.Generator) -> None:
        shapes = (encoding.observation_size(CONFIG), HIDDEN), (HIDDEN, PLAYS + 1)
        self.weights = [0.05 * rng.standard_normal(shape, np.float32) for shape in shapes]
        self.sizes = [np.full_like(each, 1e-5) for each in self.weights]

    def think(self, seen: Array, masks: Array) -> tuple[Array, Array, Array]:
        hidden = np.maximum(seen @ self.weights[0], 0)
        out = hidden @ self.weights[1]
        liking = np.where(masks[:, :PLAYS], out[:, :PLAYS], -np.inf)
        chances = np.exp(liking - liking.max(axis=1, keepdims=True))
        return hidden, chances / chances.sum(axis=1, keepdims=True), out[:, PLAYS]

    def learn(self, seen: Array, masks: Array, ids: Array, scores: Array) -> None:
        """Make each move likelier if its seat then scored more than expected. One RMSProp step."""
        hidden, chances, baseline = self.think(seen, masks)
        surprise = (scores - scores.mean() - baseline)[:, None]
        chosen = np.eye(PLAYS, dtype=np.float32)[ids]
        out = np.hstack([(chosen - chances) * surprise, 0.2 * surprise]) / len(ids)
        slopes = seen.T @ (out @ self.weights[1].T * (hidden > 0)), hidden.T @ out
        for weights, size, slope in zip(self.weights, self.sizes, slopes, strict=True):
            size += 0.05 * (slope**2 - size)
            weights += RATE * slope / (np.sqrt(size) + 1e-6)

    def __call__(self, view: president.View, rng: random.Random) -> president.Move:
        """As a bot, it makes its likeliest move."""
        chances = self.think(encoding.observation(view)[None], encoding.legal_mask(view)[None])[1]
        return encoding.action_from_id(view, int(chances.argmax()))


def play(learner: Learner, rival: Bot | None, rng: np.random.Generator) -> list[Array]:
    """Each choice of ``GAMES`` rounds: what was seen, the mask, the id and the seat's score."""
    bots = [None, rival, rival, rival]  # The learner plays each seat that has None.
    batch = fast.Batch(CONFIG, GAMES, seed=int(rng.integers(2**63)), bots=bots)
    scores, playing, steps = np.zeros((GAMES, CONFIG.players), np.float32), np.ones(GAMES, bool), []
    while playing.any():
        seen, masks, seats = batch.observations(), batch.legal_masks(), batch.seats
        totals = learner.think(seen, masks)[1].cumsum(axis=1)
        ids = (totals > rng.random((GAMES, 1)) * totals[:, -1:]).argmax(axis=1)
        kept = np.flatnonzero(playing & (masks.sum(axis=1) > 1))
        steps.append((seen[kept], masks[kept], ids[kept], kept, seats[kept]))
        step = batch.step(ids)
        scores[playing] += step.rewards[playing]
        playing &= ~step.match_ended
    *choices, games, seats = map(np.concatenate, zip(*steps, strict=True))
    return [*choices, scores[games, seats]]


def report(updates: int, learner: Learner, rival: Bot, deals: int) -> None:
    result = arena.run(president, learner, against=rival, config=CONFIG, deals=deals, seed=1)
    wins = result[0].win_rate
    print(f"After {updates} updates: first in {wins.mean:.1%} ({wins.low:.1%} to {wins.high:.1%})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=1000)
    parser.add_argument("--deals", type=int, default=200, help="for each measurement")
    parser.add_argument("--rival", choices=["itself", "heuristic"], default="itself")
    given, rng = parser.parse_args(), np.random.default_rng(0)
    learner, rival = Learner(rng), heuristic_bot if given.rival == "heuristic" else None
    report(0, learner, rival or random_bot, given.deals)
    for _ in range(given.updates):
        learner.learn(*play(learner, rival, rng))
    report(given.updates, learner, rival or random_bot, given.deals)
