"""Two players, cards set aside, two decks, cards that move, and King's choice of contract."""

import random

import pyspiel
import pytest
from pettingzoo.test import api_test

import cardrules
from cardrules import ConfigError, bots, encoding, king, president
from cardrules.envs import gymnasium, pettingzoo
from cardrules.envs.openspiel import OpenSpielBot, make_game
from cardrules.president import rules
from tests.envs.options import game_of
from tests.envs.test_openspiel import Finisher, dealt, make_ismcts, walk

TRUMPS = king.Terms("trumps", trick=50, trumps=True)
MOVERS = [rules.RankHandsOn(), rules.RankDiscards(), rules.RankChangesDirection()]
CONFIGS = {
    "two players": president.Config(players=2, rounds=2, hand_size=7, ace_high=True),
    "two decks": president.Config(players=9, rounds=1, decks=2, jokers=3, hand_size=4),
    "cards move": president.Config(
        rounds=2, hand_size=8, must_play=True, president_falls=True, house_rules=MOVERS
    ),
    "free order": king.Config(schedule=["no_men", "festa", TRUMPS], free_order=True),
    "trumps": king.Config(schedule=["no_men", TRUMPS], allow_no_trump=True),
}
every_config = pytest.mark.parametrize("config", CONFIGS.values(), ids=CONFIGS)


@every_config
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_each_framework_plays_it(config):
    game = game_of(config)
    pyspiel.random_sim_test(make_game(game, config), num_sims=1, serialize=True, verbose=False)
    api_test(pettingzoo.make_env(game, config, history=True), num_cycles=40)
    env = gymnasium.make_env(game, config, against=bots.random_bot)
    (_, info), earned, done = env.reset(seed=1), 0, False
    while not done:
        _, reward, done, _, info = env.step(info["action_mask"].argmax())
        earned += reward
    assert earned == env.view().scores[0]


@every_config
def test_a_resampled_state_looks_the_same_and_information_states_never_repeat(config):
    game, rng, texts = make_game(game_of(config), config), random.Random(0), []
    for number, state in enumerate(walk(game)):
        texts.append(state.information_state_string(0))
        if number % 7 == 0:
            seat = number % game.num_players()
            other = state.resample_from_infostate(seat, rng.random)
            assert other.information_state_string(seat) == state.information_state_string(seat)
            assert other.observation_tensor(seat) == state.observation_tensor(seat)
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize(
    "make",
    [
        pettingzoo.make_env,
        gymnasium.make_env,
        make_game,
        lambda game, config: gymnasium.make_vector_env(game, config, num_envs=1),
        lambda game, config: pyspiel.load_game("cardrules_president(jump_in=true)"),
        lambda game, config: OpenSpielBot(make_ismcts)(
            game.view(state := game.new_game(config), *state.to_act), random.Random(0)
        ),
    ],
)
def test_jump_in_is_refused_by_name(make):
    with pytest.raises(ConfigError, match="cannot serve jump_in"):
        make(president, president.Config(jump_in=True))


def test_chance_deals_each_copy_of_a_card_and_stops_when_the_hands_are_full():
    game = make_game(president, president.Config(players=2, decks=2, hand_size=3))
    state = game.new_initial_state()
    assert [state.action_to_string(n) for n in range(3)] == [
        "deal 2c",
        "deal 2c, copy 2",
        "deal 3c",
    ]
    state = dealt(game, [0, 2, 1, 3, 4, 6])
    assert not state.is_chance_node()
    assert "hand: 4 2 2\n" in state.observation_string(0)
    assert "hand: 3 3 5\n" in state.observation_string(1)


def test_a_card_handed_on_is_told_to_its_two_seats_even_if_it_ends_the_round():
    config = president.Config(players=3, hand_size=3, opening_card=None, house_rules=MOVERS)
    hands = ["7c 7d 9c", "7h 7s Kc", "3c 4c 5c"]
    in_order = zip(*map(cardrules.parse_cards, hands), strict=True)
    state = dealt(
        make_game(president, config), [cardrules.DECK.index(c) for r in in_order for c in r]
    )

    def told(*moves):
        for move in moves:
            state.apply_action(state.string_to_action(move))
        return [state.information_state_string(seat) for seat in range(3)]

    assert ["0 to 1 9" in text for text in told("0 play 7 7", "0 give 9")] == [True, True, False]
    texts = told("1 play 7 7", "1 give 9", "1 give K")
    assert ["1 give K" in text for text in texts] == [False, True, True]


def test_the_longest_game_allows_for_each_choice():
    config = king.Config(schedule=["no_men", TRUMPS], free_order=True)
    *_, end = walk(game := make_game(king, config))
    assert sum(step.player >= 0 for step in end.full_history()) == game.max_game_length() == 2 * 53


def test_an_openspiel_bot_chooses_in_a_game_that_has_every_contracts_ids_and_utilities():
    config = king.Config(schedule=["no_queens", "no_king", TRUMPS], free_order=True)
    state, games = king.new_game(config, seed=0), []
    bot = OpenSpielBot(lambda game, *_: games.append(game) or Finisher())
    for _ in range(2):
        state = king.apply(state, bot(king.view(state, 1), random.Random(0)))
    assert state.contract == "no_queens"
    assert [(it.min_utility(), it.max_utility()) for it in games] == [(-200, 650), (-200, 0)]
    assert {it.num_distinct_actions() for it in games} == {encoding.action_count(config)}
    view = king.view(king.new_game(config, seed=0), 1)
    assert OpenSpielBot(make_ismcts)(view, random.Random(0)) in view.legal_actions
