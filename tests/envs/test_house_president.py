import random

import attrs
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

from cardrules import DECK, JOKERS, president
from cardrules.bots import random_bot
from cardrules.envs import gymnasium, pettingzoo
from cardrules.envs.openspiel import OpenSpielBot, make_game
from cardrules.president import PRESETS, Config
from tests.encoding.test_house_president import CONFIGS, UECDA
from tests.envs.test_openspiel import dealt, make_ismcts, walk
from tests.sizes import named

NAMES = ["uecda", "classic_american", "two jokers", "plain jokers", "own rule"]
SOME = {name: CONFIGS[name] for name in NAMES}


@pytest.mark.parametrize("config", SOME.values(), ids=SOME)
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
def test_pettingzoos_and_gymnasiums_own_checks(config):
    api_test(pettingzoo.make_env(president, config, max_rounds=2), num_cycles=20)
    check_env(gymnasium.make_env(president, config, against=random_bot, history=True))


@pytest.mark.parametrize("config", named(SOME, quick=["uecda"]))
def test_openspiels_own_check(config):
    game = make_game(president, config, max_rounds=3)
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)
    *_, end = walk(game)
    assert str(pyspiel.load_game(str(game)).deserialize_state(end.serialize())) == str(end)


@pytest.mark.parametrize(
    ("config", "least", "most", "total"),
    [
        (PRESETS["uecda"], 100, 500, 1500),
        (PRESETS["classic_american"], 0, 12, None),
        (Config(points=[2, -1, -1], target_score=3), -3, 4, 0),
        (Config(points=[5, 4, 3, 2], target_score=6), 4, 10, None),
        (Config(points=[5, 4, 3, 2], target_score=11), 6, 15, 42),
        (Config(points=[-1, -2, -3, -4], target_score=1), -12, -3, -30),
    ],
)
def test_the_utilities_follow_the_points_and_the_target(config, least, most, total):
    game = make_game(president, config)
    assert (game.min_utility(), game.max_utility(), game.utility_sum()) == (least, most, total)


def test_options_load_by_name():
    game = pyspiel.load_game("cardrules_president(jokers=1,sequences=true,house_rules=suit_lock)")
    assert game.config == Config(jokers=1, sequences=True, house_rules=[president.rules.SuitLock()])
    assert len(game.new_initial_state().chance_outcomes()) == 53


def test_the_joker_played_for_a_seat_does_not_give_away_the_other():
    game, seen = make_game(president, Config(mode="quick", jokers=2)), set()
    for jokers in ([52, 53], [53, 52]):
        state = dealt(game, [*jokers, *range(52)]).child(54).child(157)
        seen.add((state.information_state_string(2), tuple(state.information_state_tensor(2))))
    ((text, _),) = seen
    assert "0 play X," in text


def test_the_text_has_suits_and_stand_ins_where_they_matter():
    game = make_game(president, attrs.evolve(UECDA, opening_card=None))
    deck = [JOKERS[0], *DECK[2:6], DECK[1], DECK[0], *DECK[6:]]  # Seat 0 gets Xr and 3c.
    state = dealt(game, map([*DECK, *JOKERS].index, deck)).child(1575)
    assert "history: 0 play 3c X as 3d\n" in state.information_state_string(1)
    hand = " ".join(map(str, president.by_strength(deck[1::5])))
    assert f"hand: {hand}\n" in state.observation_string(1)


@pytest.mark.parametrize("name", ["uecda", "classic_american"])
def test_ismcts_plays_a_preset_from_a_view(name):
    state = president.new_game(PRESETS[name], seed=1)
    view = president.view(state, state.to_act[0])
    assert OpenSpielBot(make_ismcts)(view, random.Random(0)) in view.legal_actions
