"""Trains a game's policy by self-play: python training/self_play.py president [--minutes 20]

Every seat draws its moves from the same network. After each deal, a move becomes likelier if it
turned out better than a second network, the critic, had expected (actor-critic, with generalised
advantage estimation). The weights start at random, and are written over the game's own.
"""

import argparse
import itertools
import math
import time
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from lessons import LESSONS

from cardrules import fast
from cardrules._core.network import HIDDEN, NAT, ONE
from cardrules.fast._games import Games
from cardrules.fast._kernels import NO_MOVE, Kernels, Row
from cardrules.fast._policy import FEATURE_CELLS

DEALS = 32
"""Of each config in an update."""
CONFIGS = 4
"""In an update."""
RATE = 2e-3
"""Adam's at the start. It falls evenly to 0."""
CURIOSITY = 0.03, 0.006
"""The weight of the policy's entropy at the start, and at the end."""
TRACE = 0.7
"""Lambda: how far a move is judged by later turns, and not by the next."""
_MOST_TURNS, _MOST_MOVES = 512, 1 << 16

F = TypeVar("F", bound=Callable[..., Any])


def jit(function: F) -> F:
    """Unlike a kernel's, these sums need not repeat exactly, so they may be reordered."""
    options: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "_nrt": False}
    return cast(F, numba.njit(**options)(function))


class Net(NamedTuple):
    """Each array has a row for each feature, and then the last row."""

    weights: Row
    slopes: Row
    """Of what is to be raised, added up since the last update."""
    means: Row
    squares: Row
    """This and ``means`` are Adam's."""


class Notes(NamedTuple):
    """Some turns or moves of one deal, with a row for each."""

    features: Row
    sums: Row
    results: Row
    """The critic's value of a turn, or the chance of a move."""


_TURN = np.dtype([(name, np.int64) for name in ("seat", "first", "stop", "made")])
"""``first`` and ``stop`` say which of the deal's notes are of this turn's moves."""


class Log(NamedTuple):
    turns: Any
    of_turns: Notes
    of_moves: Notes
    ids: Row
    scratch: Row


@jit
def add_rows(sums: Row, net: Net, features: Row) -> None:
    for at in range(features[0]):
        row = np.uint64(features[at + 1])
        for unit in range(HIDDEN):
            sums[unit] += net.weights[row, unit]


@jit
def fill(sums: Row, start: Row, times: float) -> None:
    for unit in range(HIDDEN):
        sums[unit] = start[unit] * np.float32(times)


@jit
def result_of(sums: Row, net: Net) -> Any:
    total, last = np.float32(0), net.weights[-1]
    for unit in range(HIDDEN):
        total += max(sums[unit], np.float32(0)) * last[unit]
    return total


@jit
def add_slopes(net: Net, features: Row, slopes: Row) -> None:
    for at in range(features[0]):
        row = np.uint64(features[at + 1])
        for unit in range(HIDDEN):
            net.slopes[row, unit] += slopes[unit]


@jit
def push(net: Net, notes: Notes, at: int, slope: Any, slopes: Row) -> None:
    """Back from one result to its features' rows. ``slopes`` is left with those of its sums."""
    sums, last, of_last = notes.sums[at], net.weights[-1], net.slopes[-1]
    for unit in range(HIDDEN):
        of_last[unit] += np.float32(slope) * max(sums[unit], np.float32(0))
        slopes[unit] = np.float32(slope) * last[unit] * np.float32(sums[unit] > 0)
    add_slopes(net, notes.features[at], slopes)


@jit
def learn_turn(actor: Net, log: Log, at: int, advantage: float, curiosity: float) -> float:
    """It returns the entropy of the turn's chances."""
    turn, chances, entropy = log.turns[at], log.of_moves.results, 0.0
    of_move, of_turn = log.scratch[0], log.scratch[1]
    for move in range(turn.first, turn.stop):
        entropy -= chances[move] * math.log(chances[move] + 1e-9)
    fill(of_turn, of_turn, 0)
    for move in range(turn.first, turn.stop):
        slope = advantage * ((move == turn.made) - chances[move])
        slope -= curiosity * chances[move] * (math.log(chances[move] + 1e-9) + entropy)
        if abs(slope) > 1e-4:
            push(actor, log.of_moves, move, slope, of_move)
            for unit in range(HIDDEN):
                of_turn[unit] += of_move[unit]
    add_slopes(actor, log.of_turns.features[at], of_turn)
    return entropy


@jit
def seed_draws(seed: int) -> None:
    np.random.seed(seed)  # Numba has a generator of its own.


@jit
def draw(turn: Any, results: Row) -> int:
    """Turns the merits of a turn's moves into chances, and draws one move."""
    most, total = -1e9, 0.0
    for move in range(turn.first, turn.stop):
        most = max(most, results[move])
    for move in range(turn.first, turn.stop):
        results[move] = math.exp(max(results[move] - most, -30))
        total += results[move]
    luck, made = np.random.random(), turn.first
    for move in range(turn.first, turn.stop):
        results[move] /= total
        made = move if luck >= 0 else made
        luck -= results[move]
    return int(made)


def teacher(kernels: Kernels) -> Callable[..., tuple[float, int]]:
    deal, match = kernels.deal, kernels.match
    policy: Any = kernels.rollouts

    @jit
    def take_turn(p: Any, tables: Any, actor: Net, critic: Net, log: Log, at: int) -> int:
        turn, of_turns, of_moves, sums = log.turns[at], log.of_turns, log.of_moves, log.scratch[0]
        turn.seat = p.seat
        turn.first = turn.stop = log.turns[at - 1].stop if at else 0
        of_turns.features[at, 0] = 0
        seen = policy.describe_turn(p, tables, of_turns.features[at])
        for net, total in ((critic, of_turns.sums[at]), (actor, sums)):
            fill(total, total, 0)
            add_rows(total, net, of_turns.features[at])
        of_turns.results[at] = result_of(of_turns.sums[at], critic)
        move = deal.next_move(p, tables, NO_MOVE)
        while move != NO_MOVE:
            features, total = of_moves.features[turn.stop], of_moves.sums[turn.stop]
            features[0] = 0
            bonus = policy.describe_move(p, tables, seen, move, features)
            fill(total, sums, 1)
            add_rows(total, actor, features)
            of_moves.results[turn.stop] = result_of(total, actor) + bonus / NAT
            log.ids[turn.stop], move = move, deal.next_move(p, tables, move)
            turn.stop += 1
        turn.made = draw(turn, of_moves.results)
        return int(log.ids[turn.made])

    @jit
    def play(p: Any, tables: Any, actor: Net, critic: Net, log: Log) -> int:
        """To the end of the deal. It returns how many turns had a choice."""
        turns = 0
        while not deal.is_over(p):
            deal.await_move(p, tables)
            move = deal.next_move(p, tables, NO_MOVE)
            if not policy.is_learned(p):
                move = policy.choose(p, tables, 0)
            elif deal.next_move(p, tables, move) != NO_MOVE:
                move, turns = take_turn(p, tables, actor, critic, log, turns), turns + 1
            deal.step(p, tables, move)
        return turns

    @jit
    def teach(
        games: Games, par: Row, actor: Net, critic: Net, log: Log, curiosity: float
    ) -> tuple[float, int]:
        """One deal of each game. ``par`` is the mean of a score, and its standard deviation."""
        entropy, count, values = 0.0, 0, log.of_turns.results
        for game in range(len(games.positions)):
            p, sheet = games.positions[game], games.sheets[game]
            turns = play(p, games.tables, actor, critic, log)
            for seat in range(games.totals.shape[1]):
                target = (deal.score(p, games.tables, seat) - par[0]) / par[1]
                for at in range(turns - 1, -1, -1):
                    if log.turns[at].seat == seat:
                        advantage = target - values[at]
                        push(critic, log.of_turns, at, advantage, log.scratch[0])
                        entropy += learn_turn(actor, log, at, advantage, curiosity)
                        target = values[at] + TRACE * advantage
            count += turns
            sheet.deals_played += 1
            sheet.deal_number = (sheet.deal_number + 1) % games.length
            match.begin(games, game)
        return entropy, count

    return teach


@jit
def update(net: Net, rate: float) -> None:
    """One step of Adam, within what a stored weight can hold."""
    f = np.float32
    for row in range(len(net.weights)):
        weights, slopes = net.weights[row], net.slopes[row]
        means, squares = net.means[row], net.squares[row]
        for unit in range(HIDDEN):
            means[unit] = f(0.9) * means[unit] + f(0.1) * slopes[unit] + f(1e-20)
            squares[unit] = f(0.998) * squares[unit] + f(0.002) * slopes[unit] ** 2 + f(1e-20)
            step = f(rate) * means[unit] / (np.sqrt(squares[unit]) + f(0.02))
            weights[unit] = min(max(weights[unit] + step, f(-127 / ONE)), f(127 / ONE))
            slopes[unit] = 0


def new_net(features: int, rng: np.random.Generator) -> Net:
    weights = rng.normal(0, 0.08, (features + 1, HIDDEN)).astype(np.float32)
    return Net(weights, np.zeros_like(weights), np.zeros_like(weights), np.ones_like(weights))


def new_log() -> Log:
    def notes(rows: int) -> Notes:
        features = np.zeros((rows, FEATURE_CELLS), np.int32)
        return Notes(features, np.zeros((rows, HIDDEN), np.float32), np.zeros(rows))

    turns, ids = np.zeros(_MOST_TURNS, _TURN), np.zeros(_MOST_MOVES, np.int64)
    scratch = np.zeros((2, HIDDEN), np.float32)
    return Log(turns, notes(_MOST_TURNS), notes(_MOST_MOVES), ids, scratch)


def par_of(config: Any) -> Row:
    """The mean and the standard deviation of a seat's score in a deal of random play."""
    batch = fast.Batch(config, 64, seed=0)
    steps = [batch.step(batch.random_ids()) for _ in range(1000)]
    scores = np.concatenate([step.rewards[step.deal_ended] for step in steps])
    return np.array([scores.mean(), scores.std()], np.float64)


def train(name: str, seconds: float, seed: int) -> bytes:
    """The weights after so many seconds of CPU time."""
    game, features, configs, shares = LESSONS[name]()
    rng, log = np.random.default_rng(seed), new_log()
    actor, critic = new_net(features, rng), new_net(features, rng)
    tables = [
        (fast.Batch(it, DEALS, seed=seed + n)._games, par_of(it)) for n, it in enumerate(configs)
    ]
    seed_draws(seed)
    teach = teacher(game.parts.kernels)
    teach(*tables[0], actor, critic, log, 0.0)  # It compiles before the clock starts.
    began, reports, totals = time.process_time(), 0, np.zeros(2)
    for updates in itertools.count():
        if (done := (time.process_time() - began) / seconds) >= 1:
            break
        curiosity = float(np.interp(done, (0, 1), CURIOSITY))
        for chosen in rng.choice(len(tables), CONFIGS, p=np.divide(shares, sum(shares))):
            totals += teach(*tables[chosen], actor, critic, log, curiosity)
        update(actor, RATE * (1 - done))
        update(critic, RATE * (1 - done))
        if 10 * done > reports + 1:
            print(f"{updates * CONFIGS * DEALS:,} deals, entropy {totals[0] / totals[1]:.2f}")
            reports, totals = reports + 1, np.zeros(2)
    return bytes(np.rint(ONE * actor.weights).astype(np.int8).tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=LESSONS)
    parser.add_argument("--minutes", type=float, default=20, help="of one core")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="by default, the game's own weights.bin")
    given = parser.parse_args()
    own = files(f"cardrules.{given.game}._parts.heuristic") / "weights.bin"
    (given.out or Path(str(own))).write_bytes(train(given.game, 60 * given.minutes, given.seed))


if __name__ == "__main__":
    main()
