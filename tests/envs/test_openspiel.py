import copy
import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts

import cardrules
from cardrules import DECK, ConfigError, IllegalAction, arena, encoding, king, president
from cardrules.bots import random_bot
from cardrules.envs.openspiel import OpenSpielBot, make_game
from examples import sueca
from tests import toy
from tests.envs.options import every_config, game_of, slow_configs
from tests.sizes import deep


def spiel(config):
    return make_game(game_of(config), config, max_rounds=2)


def walk(game, seed=0):
    """Every node of one random match. The state is changed in place."""
    rng, state = random.Random(seed), game.new_initial_state()
    yield state
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        yield state


def dealt(game, cards=range(52)):
    state = game.new_initial_state()
    for card in cards:
        state.apply_action(card)
    return state


def make_ismcts(game, seat, seed, simulations=4):
    rng = np.random.RandomState(seed)
    scale = (game.max_utility() - game.min_utility()) / 2
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    return ismcts.ISMCTSBot(game, evaluator, scale, simulations, random_state=rng)


@slow_configs
def test_openspiels_own_check(config):
    pyspiel.random_sim_test(spiel(config), num_sims=2, serialize=True, verbose=False)


UTILITIES = {
    "cardrules_president": (0, 9, 18),
    "cardrules_president(players=5,rounds=2,mode=quick,revolution=false)": (0, 8, 20),
    "cardrules_king": (-1300 - 4 * 1625, 4 * 1300, 0),
    "cardrules_king(schedule=no_queens festa,max_bid=1)": (-200 - 725, 400, 125),
}
"""The least, the most and the total, by the game's name."""


@pytest.mark.parametrize("text", UTILITIES)
def test_games_load_by_name_with_their_utilities(text):
    game, (least, most, total) = pyspiel.load_game(text), UTILITIES[text]
    assert (game.min_utility(), game.max_utility(), game.utility_sum()) == (least, most, total)
    assert (game.get_type().utility == pyspiel.GameType.Utility.ZERO_SUM) == (total == 0)


@pytest.mark.deep
@pytest.mark.parametrize("text", UTILITIES)
def test_a_game_loaded_by_name_passes_openspiels_own_check(text):
    pyspiel.random_sim_test(pyspiel.load_game(text), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("max_bid", [1, 3, 13])
def test_the_longest_auction_fits_the_longest_game(max_bid):
    game = spiel(king.Config(schedule=["festa"], max_bid=max_bid))
    state = dealt(game)
    while not state.is_terminal():
        moves = {a: king.parse_action(state.action_to_string(a)) for a in state.legal_actions()}
        state.apply_action(min(moves, key=lambda a: getattr(moves[a], "worth", 10**6)))
    assert 52 + max_bid < len(state.history()) - 52 <= game.max_game_length()


@every_config
def test_a_history_is_a_match_of_the_engine(config):
    game, rules = spiel(config), game_of(config)
    *_, end = walk(game)
    players, steps = game.num_players(), end.full_history()
    chance = [step.action for step in steps if step.player < 0]
    assert len(chance) <= game.max_chance_nodes_in_history()
    cards = [DECK[outcome] for outcome in chance if outcome < 52]
    decks = [cards[start : start + 52] for start in range(0, len(cards), 52)]
    deals = [
        [deck[(seat - number) % players :: players] for seat in range(players)]
        for number, deck in enumerate(decks)
    ]
    state = rules.new_game(config, deals=deals)
    for step in steps:
        if step.player >= 0:
            view = cardrules.view(state, step.player)
            state = cardrules.apply(state, encoding.action_from_id(view, step.action))
    assert len(state.results) == len(deals) >= 2
    assert end.returns() == list(state.scores)


def test_chance_picks_the_acting_seat_evenly_in_quick_mode():
    state = dealt(spiel(president.Config(mode="quick", players=5)))
    assert state.chance_outcomes() == [(52 + seat, 0.2) for seat in range(5)]
    assert state.child(55).current_player() == 3


@slow_configs
def test_a_resampled_state_looks_the_same_to_its_seat_and_plays_on(config):
    game, sampler = spiel(config), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    changed = 0
    for number, state in enumerate(walk(game)):
        seat = number % game.num_players()
        other = state.resample_from_infostate(seat, sampler)
        assert other.observation_string(seat) == state.observation_string(seat)
        assert other.information_state_string(seat) == state.information_state_string(seat)
        assert other.observation_tensor(seat) == state.observation_tensor(seat)
        if number % 10 == 0:
            assert other.information_state_tensor(seat) == state.information_state_tensor(seat)
        assert other.current_player() == state.current_player()
        assert other.returns() == state.returns()
        if state.current_player() == seat:
            assert other.legal_actions() == state.legal_actions()
        changed += str(other) != str(state)
        if number % 40 == 0:
            while not other.is_terminal():
                other.apply_action(other.legal_actions()[0])
            assert sum(other.returns()) == game.utility_sum()
    assert changed > number / 2


@pytest.mark.parametrize("config", [king.Config(), president.Config(mode="quick")])
def test_cards_that_other_seats_swap_show_only_to_them(config):
    order = list(range(52))
    swapped = [0, 2, 1, *order[3:]]
    for count in (10, 52):
        one, two = (dealt(spiel(config), cards[:count]) for cards in (order, swapped))
        for read in ("information_state_string", "observation_string"):
            same = [getattr(one, read)(seat) == getattr(two, read)(seat) for seat in range(4)]
            assert same == [True, False, False, True]
        assert one.observation_tensor(0) == two.observation_tensor(0)


def test_the_suit_played_for_a_seat_does_not_give_away_its_others():
    """Seats 0 and 1 trade the 3c for the 3d. A 3d from seat 0 would show that it lacks the 3c."""
    rest = [card for card in range(52) if card not in (1, 14)]
    game, seen = spiel(president.Config(mode="quick")), set()
    for threes in ([1, 14], [14, 1]):
        state = dealt(game, [*threes, *rest]).child(52).child(0)
        seen.add((state.information_state_string(2), tuple(state.information_state_tensor(2))))
    assert len(seen) == 1


@every_config
def test_information_states_never_repeat_and_keep_earlier_deals(config):
    game, texts, earlier = spiel(config), [], None
    for state in walk(game):
        texts.append(state.information_state_string(0))
        if state.observation_string(0).startswith("dealt 0") and len(texts) > 1:
            earlier = texts[-2].rpartition("\n")[0]
        assert earlier is None or texts[-1].startswith(earlier)
    assert earlier
    assert len(set(texts)) == len(texts)


def test_a_resampled_state_keeps_no_other_seats_earlier_cards():
    game = spiel(president.Config(rounds=2))
    *_, state = walk(game)
    public = observation.make_observation(
        game,
        pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE),
    )
    state.information_state_string(1)
    other = state.resample_from_infostate(0, random.Random(0).random)
    first_deal = public.string_from(state, 1).partition("deal 1")[0]
    assert "hand: \n" in first_deal
    assert other.information_state_string(1).startswith(first_deal)


@slow_configs
def test_ismcts_plays_a_match(config):
    game, rng = spiel(config), random.Random(0)
    bot, state = make_ismcts(game, 0, 0, simulations=2), game.new_initial_state()
    while not state.is_terminal():
        mine = state.current_player() == 0
        state.apply_action(bot.step(state) if mine else rng.choice(state.legal_actions()))
    assert sum(state.returns()) == game.utility_sum()


@slow_configs
def test_ismcts_plays_from_a_view_alone_and_repeats_itself(config):
    rules, rng, bot = game_of(config), random.Random(0), OpenSpielBot(make_ismcts)
    state = rules.new_game(config, seed=1)
    while not state.is_over and state.deal_number < 2:
        view = cardrules.view(state, rng.choice(state.to_act))
        searches = view.seat == 0 or rng.random() < 0.2
        move = bot(view, random.Random(1)) if searches else rng.choice(view.legal_actions)
        assert move in view.legal_actions
        assert view.seat != 0 or move == bot(view, random.Random(1))
        state = cardrules.apply(state, move)


class Finisher:
    """Plays out the state that it is given, and notes the returns."""

    def __init__(self):
        self.returns = []

    def step(self, state):
        action = state.legal_actions()[0]
        while not state.is_terminal():
            assert not state.is_chance_node()
            state.apply_action(state.legal_actions()[0])
        self.returns.append((sum(state.returns()), state.get_game().utility_sum()))
        return action


def test_an_openspiel_bot_sees_a_game_of_the_current_deal():
    finisher = Finisher()
    config = king.Config(schedule=["no_queens", "festa", "no_king"])
    arena.run(king, OpenSpielBot(lambda *_: finisher), against=random_bot, config=config, deals=1)
    assert set(finisher.returns) == {(-200, -200), (325, 325), (-160, -160)}


def test_a_bot_written_in_cpp_plays_in_worker_processes():
    bot = OpenSpielBot(make_uniform)
    given = {"against": random_bot, "config": president.Config(rounds=2), "deals": 2, "seed": 1}
    assert arena.run(president, bot, workers=2, **given) == arena.run(president, bot, **given)


def make_uniform(game, seat, seed):
    return pyspiel.make_uniform_random_bot(seat, seed)


def test_clones_copies_and_pickles_are_independent():
    state = dealt(spiel(king.Config()))
    before = str(state)
    for twin in (state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (str(twin), twin.history()) == (before, state.history())
        twin.apply_action(twin.legal_actions()[0])
        assert str(twin) != str(state) == before


def test_openspiels_learning_environment_runs():
    env = rl_environment.Environment(spiel(president.Config(mode="quick", rounds=1)))
    step = env.reset()
    while not step.last():
        seen = step.observations
        step = env.step([seen["legal_actions"][seen["current_player"]][0]])
    assert sorted(step.rewards) == [0, 1, 2, 3]


def test_bad_actions_raise_and_change_nothing():
    game = spiel(king.Config())
    for state, action, error in [
        (dealt(game, [7]), 7, ConfigError),
        (dealt(game), 0, IllegalAction),
        (dealt(game), 10**6, ConfigError),
        (list(walk(spiel(president.Config(rounds=1))))[-1], 0, ConfigError),
    ]:
        before = str(state), state.history()
        with pytest.raises(error):
            state.apply_action(action)
        assert (str(state), state.history()) == before


def test_bad_parameters_are_named():
    with pytest.raises(ConfigError, match="players takes"):
        pyspiel.load_game("cardrules_president(players=13)")
    everyone = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.ALL_PLAYERS
    )
    with pytest.raises(ConfigError, match="one seat's cards or none"):
        observation.make_observation(make_game(king), everyone)


@pytest.mark.parametrize(
    "text", ["cardrules_king(schedule=festa)", deep("cardrules_president(rounds=1)")]
)
def test_a_playthrough_is_generated(text):
    lines = generate_playthrough.playthrough_lines(text, seed=0)
    assert any(line.startswith('PrivateObservationString(0) = "hand: ') for line in lines)
    assert any(line.startswith("InformationStateTensor(0).play_seats") for line in lines)


def test_a_private_observer_sees_the_hand_alone():
    game = make_game(king)
    private = observation.make_observation(
        game, pyspiel.IIGObservationType(public_info=False, perfect_recall=False)
    )
    private.set_from(dealt(game), 1)
    assert np.flatnonzero(private.tensor).tolist() == list(range(1, 52, 4))
    assert private.string_from(dealt(game, range(6)), 1) == "hand: 3c 7c"


def test_the_information_state_tensor_is_the_observation_with_history():
    state = dealt(make_game(king)).child(1)
    hands = [DECK[seat::4] for seat in range(4)]
    view = king.view(king.apply(king.new_game(deals=[hands]), king.Play(1, "3c")), 2)
    assert state.information_state_tensor(2) == encoding.observation(view, history=True).tolist()


def test_a_users_game_is_served_with_its_own_deck():
    game = make_game(sueca, sueca.Config(games=1))
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    assert game.get_type().utility == pyspiel.GameType.Utility.GENERAL_SUM
    assert len(game.new_initial_state().chance_outcomes()) == 40
    state = pickle.loads(pickle.dumps(dealt(game, range(40))))
    assert "trump Js" in state.information_state_string(1)
    with pytest.raises(ConfigError, match="no history_observer"):
        state.information_state_tensor(0)
    view = sueca.view(sueca.new_game(sueca.Config(), seed=0), 1)
    assert OpenSpielBot(make_ismcts)(view, random.Random(0)) in view.legal_actions


def test_a_game_that_cannot_be_served_is_told_what_it_lacks():
    with pytest.raises(ConfigError, match="toy is not Expandable: it has no limits or redeal"):
        make_game(toy)
