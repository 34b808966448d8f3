"""OpenSpiel's ISMCTS with a budget in seconds, which it does not offer itself."""

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts


class _OutOfTime(Exception):
    pass


class TimedISMCTS(ismcts.ISMCTSBot):  # type: ignore[misc]
    """One random rollout a simulation. Each search adds a line to ``log``: its simulations."""

    def __init__(self, seconds: float, log: Path, game: Any, seat: int, seed: int) -> None:
        rng, scale = np.random.RandomState(seed), (game.max_utility() - game.min_utility()) / 2
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        super().__init__(game, evaluator, scale, sys.maxsize, random_state=rng)
        self._deadline, self._log, self._made = time.perf_counter() + seconds, log, 0

    def sample_root_state(self, state: Any) -> Any:
        if self._made > 1 and time.perf_counter() > self._deadline:
            raise _OutOfTime
        self._made += 1
        return super().sample_root_state(state)

    def run_search(self, state: Any) -> Any:
        try:
            return super().run_search(state)
        except _OutOfTime:
            with self._log.open("a") as log:
                print(self._made, file=log)
            return self.get_final_policy(state, self._root_node)
