import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import FormatError, king, president
from cardrules.testing import states
from tests.sample.worlds import played, states_of

GAMES = pytest.mark.parametrize("game", [president, king])


def assert_agrees(state, seat, rng):
    seen = cardrules.view(state, seat)
    world = cardrules.sample(seen, rng)
    assert cardrules.view(world, seat) == seen
    assert (world.scores, world.deal_number) == (state.scores, state.deal_number)
    assert tuple(world.results) == tuple(state.results[-1:])
    assert cardrules.from_json(cardrules.to_json(world)) == world


@GAMES
@given(data=st.data())
def test_a_sample_agrees_with_its_view_and_survives_json(game, data):
    state = data.draw(states(game))
    seat = data.draw(st.sampled_from([None, *range(game.players(state.config))]))
    assert_agrees(state, seat, random.Random(0))


@pytest.mark.parametrize(
    ("game", "config"),
    [
        (king, king.Config(schedule=["no_king", "festa", "festa"], stop_early=True)),
        (president, president.Config(players=3, rounds=2, four_closes=False)),
        (president, president.Config(players=8, rounds=2, finish_on_two_penalty=True)),
        (president, president.Config(rounds=2, mode="quick")),
    ],
)
def test_every_phase(game, config):
    rng = random.Random(0)
    for state in states_of(game, config, seed=3):
        if state.phase != "play" or rng.random() < 0.1:
            assert_agrees(state, rng.choice([None, *range(game.players(config))]), rng)


@pytest.mark.parametrize("moves", ["end", "0 play 3c, 1 play 4c, end"])
def test_a_match_that_the_host_ended(moves):
    config = president.Config(players=3, rounds=None)
    state = played(president.new_game(config, seed=0, deals=["3c | 4c | 5c"]), moves)
    assert_agrees(state, 1, random.Random(0))


@GAMES
def test_a_sample_depends_on_the_view_and_the_generator_alone(game):
    seen, other = (game.view(game.new_game(seed=seed), 0) for seed in (1, 2))
    first = game.sample(seen, random.Random(5))
    assert game.sample(seen, random.Random(5)) == first
    game.sample(other, random.Random(5))
    assert game.sample(seen, random.Random(5)) == first
    second = game.sample(seen, random.Random(6))
    assert second.hands != first.hands
    assert len({1, first.seed, second.seed}) == 3


@GAMES
@pytest.mark.parametrize(
    "edit", [{"hand_sizes": (13, 13, 13, 14)}, {"hand_sizes": (13,)}, {"hand": ()}, {"seat": 9}]
)
def test_an_edited_view_is_refused(game, edit):
    stored = json.loads(cardrules.to_json(game.view(game.new_game(seed=1), 0))) | edit
    with pytest.raises(FormatError, match=r"No deal agrees|seat takes"):
        cardrules.from_json(json.dumps(stored))


@GAMES
def test_wrong_arguments_are_named(game):
    state = game.new_game(seed=1)
    with pytest.raises(TypeError, match=f"{game.name}.View"):
        cardrules.sample(state, random.Random(0))
    with pytest.raises(TypeError, match=r"random\.Random, not int"):
        cardrules.sample(game.view(state, 0), 7)
