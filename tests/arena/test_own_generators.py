"""A bot that draws from a generator of its own, and not from the one that it is given."""

import random

import numpy as np
import pytest

from cardrules import arena, president
from cardrules.bots import random_bot
from tests.arena.players import OwnLuck

ONE_ROUND = president.Config(rounds=1)
GENERATORS = pytest.mark.parametrize(
    "generator", [random.Random, np.random.default_rng, np.random.RandomState]
)


def first_draws(generator, draw=OwnLuck.draw, seed=1):
    """The first number that the bot draws in each of 12 matches."""
    drawn = []

    class Telling(OwnLuck):
        has_told = False

        def __call__(self, view, rng):
            if not self.has_told:
                drawn.append(draw(self))
            self.has_told = True
            return super().__call__(view, rng)

    bot = Telling(generator)
    arena.run(president, bot, against=random_bot, config=ONE_ROUND, deals=3, seed=seed)
    return drawn


@GENERATORS
def test_each_match_has_new_numbers_which_the_runs_seed_decides(generator):
    given = generator(5)
    drawn = first_draws(given)
    assert len(set(drawn)) == 12
    assert first_draws(generator()) == drawn
    assert set(first_draws(given, seed=2)).isdisjoint(drawn)
    assert given.random() == generator(5).random()


def test_what_a_generator_spawns_is_new_too():
    def from_a_child(bot):
        return bot.parts["luck"][0].spawn(1)[0].random()

    assert len(set(first_draws(np.random.default_rng(5), from_a_child))) == 12


@GENERATORS
def test_workers_change_nothing(generator):
    given = {"against": random_bot, "config": ONE_ROUND, "deals": 4, "seed": 1}
    bot = OwnLuck(generator(5))
    assert arena.run(president, bot, workers=2, **given) == arena.run(president, bot, **given)


@pytest.mark.deep
@pytest.mark.parametrize("own_seed", range(4))
def test_a_uniformly_random_bot_is_as_good_as_random_bot(own_seed):
    bot = OwnLuck(random.Random(own_seed))
    result = arena.run(
        president, bot, against=random_bot, config=ONE_ROUND, deals=200, seed=own_seed
    )
    score = result[0].score
    assert score.low < (3 + 2 + 1 + 0) / 4 < score.high
