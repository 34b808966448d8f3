"""Trains President's policy by self-play: python training/president_policy.py [--minutes 15]

Every seat draws its moves from the same network. After each deal, a move becomes likelier if it
turned out better than a second network, the critic, had expected (actor-critic, with generalised
advantage estimation). The weights start at random, and are written over the game's own.
"""

import functools
import itertools
import math
import random
import time
from typing import Any

import attrs
import numpy as np
from nets import (
    Log,
    Net,
    add_rows,
    add_slopes,
    draw,
    fill,
    jit,
    main,
    new_log,
    new_net,
    push,
    result_of,
    seed_draws,
    update,
)

from cardrules import fast, president
from cardrules._core.network import HIDDEN, NAT, ONE
from cardrules.fast._games import Games
from cardrules.fast._kernels import NO_MOVE, Row
from cardrules.president import rules
from cardrules.president._parts import heuristic
from cardrules.president._parts.heuristic.features import NUMBERING
from cardrules.president._parts.kernels import deal, match, rollouts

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
_RANDOM_CONFIGS = 40


def lessons() -> dict[president.Config, float]:
    """Each config comes with how often it is played. It has two rounds, and so an exchange."""
    shares = {"uecda": 40, "le_president": 18, "classic_american": 4, "tycoon": 4, "daifugo": 6}
    by_place = functools.partial(attrs.evolve, rounds=2, points=None, target_score=None)
    presets = {by_place(president.PRESETS[name]): float(share) for name, share in shares.items()}
    rng = random.Random(0)
    return presets | {any_config(rng): 0.7 for _ in range(_RANDOM_CONFIGS)}


def any_config(rng: random.Random) -> president.Config:
    """Random house rules, of those that the kernels serve and soon tabulate."""
    flags = ["revolution", "skip_on_match", "four_closes", "strongest_closes", "allow_equal"]
    options: dict[str, Any] = {name: rng.random() < 0.5 for name in flags}
    rare = ["finish_on_two_penalty", "top_seat_answers", "must_play", "president_falls"]
    options |= {name: rng.random() < 0.2 for name in [*rare, "sequences"]}
    house_rules = [
        rules.RankCloses(rng.choice("8T")),
        rules.RankReverses(),
        rules.RankSkips(),
        rules.RankChangesDirection(),
        rules.MatchSkips(),
        rules.TwoBeatsMore(),
        rules.JokerBeatsAll(),
        rules.ForbiddenFinish(),
    ]
    return president.Config(
        players=(players := rng.choice([2, 3, 3, 4, 4, 5, 6, 7, 8])),
        mode="quick" if rng.random() < 0.12 else "classic",
        rounds=2,
        pass_is_final=rng.random() < 0.7,
        jokers=rng.choice([0, 0, 1, 2]),
        hand_size=rng.choice([None, None, None, 40 // max(players, 3)]),
        exchange=rng.choice([(), (1,), (2, 1)]),
        house_rules=rng.sample(house_rules, rng.randrange(3)),
        **options,
    )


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
def take_turn(p: Any, tables: Any, actor: Net, critic: Net, log: Log, at: int) -> int:
    turn, of_turns, of_moves, sums = log.turns[at], log.of_turns, log.of_moves, log.scratch[0]
    turn.seat = p.seat
    turn.first = turn.stop = log.turns[at - 1].stop if at else 0
    of_turns.features[at, 0] = 0
    seen = rollouts.describe_turn(p, tables, of_turns.features[at])
    for net, total in ((critic, of_turns.sums[at]), (actor, sums)):
        fill(total, total, 0)
        add_rows(total, net, of_turns.features[at])
    of_turns.results[at] = result_of(of_turns.sums[at], critic)
    move = deal.next_move(p, tables, NO_MOVE)
    while move != NO_MOVE:
        features, total = of_moves.features[turn.stop], of_moves.sums[turn.stop]
        features[0] = 0
        bonus = rollouts.describe_move(p, tables, seen, move, features)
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
        if deal.next_move(p, tables, move) != NO_MOVE:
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


def par_of(config: Any) -> Row:
    """The mean and the standard deviation of a seat's score in a deal of random play."""
    batch = fast.Batch(config, 64, seed=0)
    steps = [batch.step(batch.random_ids()) for _ in range(1000)]
    scores = np.concatenate([step.rewards[step.deal_ended] for step in steps])
    return np.array([scores.mean(), scores.std()], np.float64)


def train(seconds: float, seed: int) -> bytes:
    """The weights after so many seconds of CPU time."""
    configs, shares = zip(*lessons().items(), strict=True)
    rng, log = np.random.default_rng(seed), new_log()
    actor, critic = new_net(NUMBERING.count, rng), new_net(NUMBERING.count, rng)
    tables = [
        (fast.Batch(it, DEALS, seed=seed + n)._games, par_of(it)) for n, it in enumerate(configs)
    ]
    seed_draws(seed)
    teach(*tables[0], actor, critic, log, 0.0)  # It compiles before the clock starts.
    began, reports, totals = time.process_time(), 0, np.zeros(2)
    for updates in itertools.count():
        if (done := (time.process_time() - began) / seconds) >= 1:
            break
        curiosity = float(np.interp(done, (0, 1), CURIOSITY))
        for chosen in rng.choice(len(tables), CONFIGS, p=np.divide(shares, sum(shares))):
            games, par = tables[chosen]
            totals += teach(games, par, actor, critic, log, curiosity)
        update(actor, RATE * (1 - done))
        update(critic, RATE * (1 - done))
        if 10 * done > reports + 1:
            print(f"{updates * CONFIGS * DEALS:,} deals, entropy {totals[0] / totals[1]:.2f}")
            reports, totals = reports + 1, np.zeros(2)
    return bytes(np.rint(ONE * actor.weights).astype(np.int8).tobytes())


if __name__ == "__main__":
    main(__doc__, heuristic, train)
