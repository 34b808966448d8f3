"""Trains King's card play by self-play: python training/king_policy.py [--minutes 15]

In King the luck of the deal swamps what one card gains, and a critic learns little of it. So a turn
is judged directly: each card is tried in the same deal, which the network then plays out, and
becomes likelier by how far it came out ahead of the others (a policy gradient over all actions).
The weights start at random, and are written over the game's own.
"""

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

from cardrules import DECK, fast, king
from cardrules._core.bits import lowest_bit
from cardrules._core.network import HIDDEN, ONE
from cardrules.fast._games import Games
from cardrules.fast._kernels import Row
from cardrules.king import rules
from cardrules.king._parts import heuristic
from cardrules.king._parts.heuristic.features import NUMBERING
from cardrules.king._parts.kernels import deal, match, rollouts

DEALS = 3
"""Of each config in an update."""
CONFIGS = 8
"""In an update."""
RATE = 8e-3
"""Adam's at the start. It falls evenly to 0."""
CURIOSITY = 0.01, 0.003
"""The weight of the policy's entropy at the start, and at the end."""
SLIM = 0.01
"""A card with a smaller chance is not tried, unless it is the one drawn."""
_RANDOM_CONFIGS = 200


def lessons() -> dict[king.Config, float]:
    """Each config has one hand, and comes with how often it is played."""
    turkish, rng = king.PRESETS["turkish"], random.Random(0)
    shares = {king.Config(schedule=[it], stop_early=True): 7.0 for it in king.Contract}
    shares[king.Config(schedule=["festa"], stop_early=True)] = 30
    shares[king.Config(schedule=["festa"], allow_down=False)] = 3
    for terms in turkish.schedule:
        config = attrs.evolve(turkish, schedule=[terms], free_order=False)
        shares[config] = 4 if str(terms) == "trumps" else 1.5
    return shares | {any_config(rng): 0.2 for _ in range(_RANDOM_CONFIGS)}


def any_config(rng: random.Random) -> king.Config:
    """Random terms, under random house rules."""
    sign = rng.choice([-1, -1, 1])
    prices = [10 * sign, 10 * sign, 20 * sign, 50 * sign, -20 * sign][: rng.randint(1, 5)]
    suit, rank = rng.choice(DECK).suit, rng.choice(DECK).rank
    sets = [[it for it in DECK if it.suit is suit], [it for it in DECK if it.rank is rank], []]
    cards = rng.choice(sets) + rng.sample(DECK, rng.choice([0, 0, 1, 3]))
    terms = king.Terms(
        "any",
        trick=rng.choice([0, 5 * sign]) if cards else 10 * sign,
        cards={card: rng.choice(prices) for card in cards},
        tricks={rng.choice([1, 7, 12, 13, 13]): 40 * sign for _ in range(rng.choice([0, 0, 1, 2]))},
        hearts=rng.choice([king.Hearts.FREE, *king.Hearts]),
        trumps=rng.random() < 0.3,
    )
    duties = [rules.MustTrump(), rules.MustOvertrump(), rules.MustShed(), rules.MustDrop()]
    house_rules = rng.sample(duties, rng.randrange(4))
    return king.Config(schedule=[terms], house_rules=house_rules, stop_early=True)


@jit
def step(p: Any, tables: Any, move: int) -> None:
    deal.step(p, tables, move)


@jit
def play_on(p: Any, tables: Any, to_the_end: bool) -> None:
    """The heuristic moves, as far as the first card or to the end of the hand."""
    while not deal.is_over(p) and (to_the_end or rollouts.is_call(p)):
        deal.step(p, tables, rollouts.choose(p, tables, 0))


@jit
def weigh(p: Any, tables: Any, net: Net, log: Log) -> int:
    """Notes the turn and its cards, and returns the place of one that it draws."""
    turn, of_turn, of_moves, sums = (
        log.turns[0],
        log.of_turns.features[0],
        log.of_moves,
        log.scratch[0],
    )
    of_turn[0] = turn.stop = 0
    seen, cards = rollouts.describe_turn(p, tables, of_turn), rollouts.candidates(p, tables)
    fill(sums, sums, 0)
    add_rows(sums, net, of_turn)
    while cards:
        features, total = of_moves.features[turn.stop], of_moves.sums[turn.stop]
        features[0], log.ids[turn.stop] = 0, lowest_bit(cards)
        rollouts.describe_move(p, tables, seen, lowest_bit(cards), features)
        fill(total, sums, 1)
        add_rows(total, net, features)
        of_moves.results[turn.stop] = result_of(total, net)
        turn.stop, cards = turn.stop + 1, cards & (cards - 1)
    return int(draw(turn, of_moves.results))


@jit
def learn(p: Any, room: Row, tables: Any, net: Net, log: Log, made: int, curiosity: float) -> None:
    """Scores count in fifths of all that the hand is played for."""
    count, chances, scores = log.turns[0].stop, log.of_moves.results, log.of_turns.results
    prices, total, tried, entropy = deal.kind_of(p, tables), 0.0, 0.0, 0.0
    for at in range(count):
        entropy -= chances[at] * math.log(chances[at] + 1e-9)
        if chances[at] >= SLIM or at == made:
            room[0] = p
            step(room[0], tables, log.ids[at])
            play_on(room[0], tables, True)
            scores[at] = 5 * room[0].points[p.seat] / (prices.gains - prices.losses)
            total, tried = total + chances[at] * scores[at], tried + chances[at]
    of_move, of_turn = log.scratch[0], log.scratch[1]
    fill(of_turn, of_turn, 0)
    for at in range(count):
        ahead = scores[at] - total / tried if chances[at] >= SLIM or at == made else 0.0
        slope = chances[at] * (ahead - curiosity * (math.log(chances[at] + 1e-9) + entropy))
        push(net, log.of_moves, at, slope, of_move)
        for unit in range(HIDDEN):
            of_turn[unit] += of_move[unit]
    add_slopes(net, log.of_turns.features[0], of_turn)


@jit
def teach(games: Games, room: Row, net: Net, log: Log, curiosity: float) -> None:
    """One hand of each game. The surer the network is of a turn, the less often it is tried."""
    for game in range(len(games.positions)):
        p, tables = games.positions[game], games.tables
        play_on(p, tables, False)
        while not deal.is_over(p):
            made, likeliest = weigh(p, tables, net, log), 0.0
            for at in range(log.turns[0].stop):
                likeliest = max(likeliest, log.of_moves.results[at])
            if log.turns[0].stop > 1 and np.random.random() < 0.1 + 2.5 * (1 - likeliest):
                learn(p, room, tables, net, log, made, curiosity)
            step(p, tables, log.ids[made])
        games.sheets[game].deals_played += 1
        match.begin(games, game)


def train(seconds: float, seed: int) -> bytes:
    """The weights after so many seconds of CPU time."""
    rng, log, shares = np.random.default_rng(seed), new_log(), lessons()
    seed_draws(seed)
    net = new_net(NUMBERING.count, rng)
    net.squares.fill(0.02)  # These slopes are far less noisy than Adam would assume.
    stored = np.zeros(net.weights.shape, np.int8)
    batches = [fast.Batch(it, DEALS, seed=seed + n)._games for n, it in enumerate(shares)]
    batches = [it._replace(tables=it.tables._replace(weights=stored)) for it in batches]
    room, odds = batches[0].positions.copy(), np.divide([*shares.values()], sum(shares.values()))
    teach(batches[0], room, net, log, 0.0)  # It compiles before the clock starts.
    began = time.process_time()
    for updates in itertools.count():
        stored[:] = np.rint(ONE * net.weights)
        if (done := (time.process_time() - began) / seconds) >= 1:
            print(f"{updates * CONFIGS * DEALS:,} hands")
            break
        curiosity = float(np.interp(done, (0, 1), CURIOSITY))
        for chosen in rng.choice(len(batches), CONFIGS, p=odds):
            teach(batches[chosen], room, net, log, curiosity)
        update(net, RATE * (1 - done))
    return stored.tobytes()


if __name__ == "__main__":
    main(__doc__, heuristic, train)
