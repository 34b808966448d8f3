"""The loops that ``speed.py`` times. Each does a little work and returns the moves that it made.

Every start is dealt beforehand, and each match is a single deal, so no loop deals but ``batch``.
"""

import itertools
import random
import statistics
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]
from timing import Work

from cardrules import AnyGame, encoding, fast
from cardrules.fast._playouts import counted_playouts
from cardrules.fast._simulator import Simulator

LOOP_DEALS = 2000
PLAYOUT_DEALS = 20
BATCH_SIZE = 4096

HEARTS = pyspiel.load_game("hearts", {"pass_cards": False})
DOU_DIZHU = pyspiel.load_game("dou_dizhu")


def spiel_deal(game: Any, rng: random.Random) -> Any:
    """A state at the first card. In Dou Dizhu the highest bid ends the auction at once."""
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    if game is DOU_DIZHU:
        state.apply_action(state.string_to_action("Bid 3"))
    return state


def _spiel_game(state: Any, choice: Callable[[Any], Any]) -> int:
    moves = 0
    while not state.is_terminal():
        state = state.child(choice(state.legal_actions()))
        moves += 1
    return moves


def spiel_loop(game: Any) -> Work:
    rng = random.Random(0)
    starts = itertools.cycle([spiel_deal(game, rng) for _ in range(LOOP_DEALS)])
    return lambda: sum(_spiel_game(next(starts), rng.choice) for _ in range(50))


def spiel_observing_loop(game: Any) -> Work:
    rng = random.Random(0)
    starts = itertools.cycle([spiel_deal(game, rng) for _ in range(LOOP_DEALS)])

    def play(state: Any, choice: Callable[[Any], Any]) -> int:
        moves = 0
        while not state.is_terminal():
            state.observation_tensor()
            state = state.child(choice(state.legal_actions()))
            moves += 1
        return moves

    return lambda: sum(play(next(starts), rng.choice) for _ in range(20))


def bot_loop(game: AnyGame, config: Any, *, observe: bool = False) -> Work:
    """The loop that a bot's author writes: each move is chosen from a view."""
    rng = random.Random(0)
    starts = itertools.cycle([game.new_game(config, seed=seed) for seed in range(LOOP_DEALS)])

    def play(state: Any, choice: Callable[[Any], Any]) -> int:
        moves = 0
        while not state.is_over:
            view = game.view(state, state.to_act[0])
            if observe:
                encoding.observation(view)
            state = game.apply(state, choice(view.legal_actions))
            moves += 1
        return moves

    return lambda: sum(play(next(starts), rng.choice) for _ in range(20))


def engine_loop(game: AnyGame, config: Any) -> Work:
    rng = random.Random(0)
    starts = itertools.cycle([game.new_game(config, seed=seed) for seed in range(LOOP_DEALS)])

    def play(state: Any, choice: Callable[[Any], Any]) -> int:
        moves = 0
        while not state.is_over:
            state = game.apply(state, choice(game.legal_actions(state, distinct=True)))
            moves += 1
        return moves

    return lambda: sum(play(next(starts), rng.choice) for _ in range(50))


def spiel_rollouts(game: Any, rollouts: int = 250) -> Work:
    """A search of one simulation is ``rollouts`` random games from the root, all in C++.

    C++ does not report their length, so it is the mean of as many from the same starts in Python.
    """
    rng = random.Random(0)
    starts = [spiel_deal(game, rng) for _ in range(PLAYOUT_DEALS)]
    length = statistics.fmean(_spiel_game(start, rng.choice) for start in starts * rollouts)
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=rollouts, seed=0)
    bot = pyspiel.MCTSBot(
        game,
        evaluator,
        uct_c=2,
        max_simulations=1,
        max_memory_mb=10,
        solve=False,
        seed=0,
        verbose=False,
    )

    def work() -> float:
        return sum(bot.mcts_search(start).explore_count for start in starts) * rollouts * length

    return work


def playouts(
    game: AnyGame, config: Any, n: int = 2000, threads: int = 1, deals: int = PLAYOUT_DEALS
) -> Work:
    """``counted_playouts`` is ``fast.playouts`` with the kernel's own count of moves."""
    starts = [game.new_game(config, seed=seed) for seed in range(deals)]
    seeds = itertools.count()
    return lambda: sum(counted_playouts(start, n, next(seeds), threads)[1] for start in starts)


@numba.njit()
def _lowest_id(turn: Any) -> int:
    move = 0
    while not (turn.legal >> move) & 1:
        move += 1
    return move


def _openings(game: AnyGame, config: Any) -> list[Any]:
    starts = [game.new_game(config, seed=seed) for seed in range(PLAYOUT_DEALS)]
    return [game.view(start, start.to_act[0]) for start in starts]


def mean_scores(game: AnyGame, config: Any, *, by_policy: bool, simulations: int = 100) -> Work:
    """``bots.mean_scores``, with its guessing of cards, and the kernel's own count of moves."""
    rng, views = random.Random(0), _openings(game, config)

    def moves_for(view: Any) -> int:
        simulator = Simulator(view, rng, _lowest_id if by_policy else None)
        simulator.means(view.legal_actions, simulations)
        return simulator.moves_played

    return lambda: sum(map(moves_for, views))


def search_rollouts(game: AnyGame, config: Any) -> Work:
    """Those of ``SearchBot``, in worlds that are drawn beforehand. Solving counts as no move."""
    rng, views = random.Random(0), _openings(game, config)
    simulators = [Simulator(view, rng, searches=True) for view in views]
    worlds = [list(itertools.islice(each.worlds, 16)) for each in simulators]

    def work() -> float:
        for simulator, some, view in zip(simulators, worlds, views, strict=True):
            simulator.moves_played = 0
            simulator.scores(some, view.legal_actions)
        return sum(simulator.moves_played for simulator in simulators)

    return work


def steps(config: Any) -> Work:
    games = fast.Batch(config, BATCH_SIZE, seed=0)
    return lambda: sum(len(games.step(games.random_ids()).rewards) for _ in range(20))


def batch(config: Any, *, observe: bool = False, reuse: bool = True) -> Work:
    """In its fastest form, with int8 rows and arrays that are filled again at each step.

    Without ``reuse``, each array is new and the rows are float32, as in a plain call.
    """
    games = fast.Batch(config, BATCH_SIZE, seed=0)
    masks: Any = games.legal_masks() if reuse else None
    rows: Any = games.observations(dtype=np.int8) if reuse else None

    def work() -> float:
        for _ in range(20):
            games.legal_masks(out=masks)
            if observe:
                games.observations(out=rows)
            games.step(games.random_ids())
        return 20 * BATCH_SIZE

    return work
