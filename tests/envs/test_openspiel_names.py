"""OpenSpiel reads a game back from its name, which must therefore give the same rules."""

import pickle

import attrs
import pyspiel
import pytest

from cardrules import Rank, king, president
from cardrules.envs.openspiel import make_game
from tests.envs.options import game_of


@attrs.frozen
class TenBurns(president.rules.Rule):
    def effects(self, pile, play):
        if play.rank is Rank.TEN:
            yield president.rules.Close()


@pytest.mark.parametrize(
    "config",
    [
        president.Config(rounds=1, house_rules=[president.rules.MatchSkips()]),
        president.Config(rounds=1, house_rules=[president.rules.RankCloses("7")]),
        president.Config(rounds=1, house_rules=[TenBurns()]),
        king.Config(schedule=[king.Terms("salad", trick=-5)], house_rules=[king.rules.MustShed()]),
    ],
)
def test_house_rules_survive_the_games_name_and_pickling(config):
    game = make_game(game_of(config), config)
    for again in (game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert again.config == config
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_house_options_are_parameters_and_are_left_out_of_the_name_while_off():
    game = pyspiel.load_game("cardrules_president(house_rules=match_skips,target_score=0)")
    assert game.config == president.Config(house_rules=[president.rules.MatchSkips()])
    assert "house_rules=match_skips" in str(game)
    assert "target_score" not in str(game)
