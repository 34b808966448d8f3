import random

import numpy as np
import pytest

import cardrules
from cardrules import ConfigError, FormatError, encoding, king, president

TRUMPS = king.Terms("trumps", trick=50, trumps=True)
CONFIGS = [
    president.Config(players=3),
    president.Config(players=8, mode="quick", rounds=2, finish_on_two_penalty=True),
    king.Config(schedule=("no_king", "festa", "festa"), allow_no_trump=True),
    king.Config(schedule=("festa", TRUMPS, "no_men"), free_order=True, allow_down=False),
    king.Config(schedule=(TRUMPS,), allow_no_trump=True),
]


def views(config, seed):
    """Each seat's view of each state of a match that is played through ids alone."""
    game = president if isinstance(config, president.Config) else king
    state, rng = game.new_game(config, seed=seed), random.Random(seed)
    while True:
        yield from ((state, game.view(state, seat)) for seat in range(game.players(config)))
        if state.is_over:
            return
        seats = [*{move.seat for move in game.legal_actions(state)}]  # One may jump.
        view = game.view(state, rng.choice(sorted(seats)))
        chosen = rng.choice(np.flatnonzero(encoding.legal_mask(view)))
        state = game.apply(state, encoding.action_from_id(view, chosen))


@pytest.mark.parametrize("config", CONFIGS)
def test_the_mask_holds_exactly_the_distinct_moves(config):
    for state, view in views(config, seed=1):
        ids = np.flatnonzero(encoding.legal_mask(view))
        distinct = cardrules.legal_actions(state, view.seat, distinct=True)
        assert len(ids) == len(distinct)
        assert {encoding.action_from_id(view, each) for each in ids} == set(distinct)


@pytest.mark.parametrize("config", CONFIGS)
def test_every_id_round_trips_and_is_refused_unless_in_the_mask(config):
    for state, view in list(views(config, seed=2))[::37]:
        mask = encoding.legal_mask(view)
        for number in range(encoding.action_count(config)):
            action = encoding.action_from_id(view, number)
            assert encoding.action_id(action, config) == number
            assert (cardrules.why_illegal(state, action) is None) == mask[number]


@pytest.mark.parametrize("config", CONFIGS)
def test_observations_keep_their_shape_and_range(config):
    for state, view in views(config, seed=3):
        row = encoding.observation(view if view.seat else cardrules.view(state, None))
        assert (row.shape, row.dtype) == ((encoding.observation_size(config),), np.float32)
        assert np.abs(row).max() <= 1


def parts(view):
    row = encoding.observation(view)
    found = {name: row[where] for name, where in encoding.layout(view.config).items()}
    return {
        name: {int(i): pytest.approx(float(part[i])) for i in np.flatnonzero(part)}
        for name, part in found.items()
        if part.any()
    }


def played(state, *actions):
    for action in actions:
        state = state.game.apply(state, state.game.parse_action(action))
    return state


def test_a_president_observation_worked_out_from_the_layout():
    start = president.new_game(president.Config(players=3), deals=["4c 4d Qh | 4h 9c | 4s 3c 3d"])
    assert parts(president.view(played(start, "0 play 4c", "1 play 4h"), 2)) == {
        "hand": {0: 1, 1: 1, 4: 1},
        "played": {4: 1, 5: 1},
        "played_by": {13 + 1: 1 / 4, 26 + 1: 1 / 4},
        "top": {4: 1},
        "top_seat": {2: 1},
        "run": {0: 2 / 4},
        "bound": {0: 1},
        "to_act": {0: 1},
        "hand_sizes": {0: 3 / 52, 1: 2 / 52, 2: 1 / 52},
        "deals_left": {0: 1 / 3},
    }


def test_a_king_observation_worked_out_from_the_layout():
    suits = [cardrules.DECK[13 * seat : 13 * seat + 13] for seat in range(4)]
    state = played(
        king.new_game(king.Config(schedule=("festa", "festa")), deals=[suits]),
        *["2 bid 2 up", "3 pass", "0 pass", "1 counter 3 up", "2 accept"],
        *["2 declare up hearts lead 0", "0 play 3c", "1 play 2d"],
    )
    assert parts(king.view(state, 2)) == {
        "hand": dict.fromkeys(range(26, 39), 1),
        "trick": {2 * 52 + 1: 1, 3 * 52 + 13: 1},
        "played": {2 * 52 + 1: 1, 3 * 52 + 13: 1},
        "voids": {3 * 4: 1},
        "led": {0: 1},
        "trump": {2: 1},
        "contract": {6: 1},
        "phase": {4: 1},
        "to_act": {0: 1},
        "first_seat": {3: 1},
        "passed": {1: 1, 2: 1},
        "high_bidder": {0: 1},
        "high_bid": {1: 1},
        "counter": {2: 1},
        "sold": {0: 1},
        "deals_left": {0: 1 / 2},
    }


def test_king_shows_what_is_left_to_choose():
    config = king.Config(schedule=[TRUMPS] * 4 + ["no_men"] * 4, free_order=True)
    start = king.new_game(config, seed=1)
    before = parts(king.view(start, 1))
    assert (before["phase"], before["remaining"]) == ({6: 1}, {0: 1, 1: 1})
    assert before["shares"] == dict.fromkeys(range(8), 1 / 2)
    assert not before.keys() & {"contract", "trick_prices", "has_trumps", "trump"}
    chosen = parts(king.view(played(start, "1 choose trumps hearts"), 0))
    assert (chosen["trump"], chosen["has_trumps"]) == ({2: 1}, {0: 1})
    assert chosen["remaining"] == {0: 3 / 4, 1: 1}
    assert chosen["shares"].keys() == {0, 1, 3, 4, 5, 6, 7}


@pytest.mark.parametrize(
    "action",
    [
        president.Play(0, "3c 4c"),
        president.Give(0, "3c 4c 5c"),
        king.Bid(0, 14, "up"),
        king.Choose(0, "no_men"),
        king.Declare(0, "down", None, lead=4),
    ],
)
def test_an_action_that_is_never_legal_has_no_id(action):
    config = (president if isinstance(action, president.Move) else king).Config()
    with pytest.raises(FormatError, match="has no id"):
        encoding.action_id(action, config)


@pytest.mark.parametrize("number", [-1, 131, 1.0, True, "3"])
def test_a_wrong_id_is_refused(number):
    with pytest.raises(ConfigError, match="id takes a whole number from 0 to 130"):
        encoding.action_from_id(king.view(king.new_game(), 0), number)


def test_a_spectator_has_no_actions():
    view = king.view(king.new_game(), None)
    assert not encoding.legal_mask(view).any()
    with pytest.raises(ConfigError, match="spectator"):
        encoding.action_from_id(view, 0)


@pytest.mark.parametrize("function", ["observation", "legal_mask", "layout", "action_count"])
def test_a_state_is_never_encoded(function):
    with pytest.raises(TypeError):
        getattr(encoding, function)(king.new_game())


def test_an_id_may_be_asked_under_a_config_or_a_view():
    view, play = king.view(king.new_game(), 1), king.Play(1, "2d")
    assert [encoding.action_id(play, given) for given in (view.config, view)] == [13] * 2
    assert encoding.layout(view) == encoding.layout(view.config)
    for action, given in [(play, president.Config()), (president.Pass(1), view)]:
        with pytest.raises(TypeError):
            encoding.action_id(action, given)
    with pytest.raises(TypeError, match="a seat's action"):
        encoding.action_id(king.Timeout(), view)


def test_an_id_is_never_given_for_a_config_that_was_not_named():
    play, uecda = president.Play(0, "3d"), president.PRESETS["uecda"]
    assert [encoding.action_id(play, config) for config in (president.Config(), uecda)] == [0, 1]
    with pytest.raises(TypeError, match="config"):
        encoding.action_id(play)
    for wrong in (None, president.new_game(uecda)):
        with pytest.raises(TypeError, match="a config or a view"):
            encoding.action_id(play, wrong)


@pytest.mark.parametrize("config", CONFIGS)
def test_an_observation_does_not_depend_on_those_made_before_it(config):
    seen = [view for seed in (5, 6) for _, view in views(config, seed) if view.seat == 1]
    in_order = [(view, encoding.observation(view).tobytes()) for view in seen]
    random.Random(0).shuffle(in_order)
    for view, expected in in_order:
        row = encoding.observation(view)
        assert row.tobytes() == expected
        row[:] = 7  # The caller may write to it.
