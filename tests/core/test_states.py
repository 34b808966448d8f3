"""What states, actions and errors promise in both games."""

import copy
import pickle
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import ConfigError, FormatError, IllegalAction, king, president, testing
from tests.helpers import after

both_games = pytest.mark.parametrize("game", [president, king], ids=["president", "king"])


@both_games
def test_both_games_meet_every_protocol(game):
    for protocol in (cardrules.Game, cardrules.Clocked, cardrules.Samplable, cardrules.Restorable):
        assert isinstance(game, protocol)


@both_games
def test_a_state_is_frozen_and_is_its_own_copy(game):
    state = after(game.new_game(seed=1), "timeout")
    assert type(state) is game.State
    assert copy.copy(state) is state is copy.deepcopy(state)
    for name in ("to_act", "phase", "hands", "scores", "new"):
        with pytest.raises(AttributeError):
            setattr(state, name, None)


@both_games
def test_states_are_equal_by_value(game):
    first = game.new_game(seed=1)
    assert len({first, game.new_game(seed=1), pickle.loads(pickle.dumps(first))}) == 1
    others = [
        game.new_game(seed=2),
        game.new_game(seed=2, deals=[first.hands]),
        game.new_game(game.Config(turn_seconds=5), seed=1),
        after(first, "timeout"),
        "a state",
    ]
    assert first not in others


def test_a_long_match_compares_hashes_and_pickles():
    config = president.Config(players=3, rounds=None)
    state = president.new_game(config, seed=0, deals=["3c 4c | 5c 6c | 7c 8c"] * 1500)
    while state.deal_number < 1500:
        state = president.apply(state, president.Timeout())
    twin = pickle.loads(pickle.dumps(state))
    assert (twin, hash(twin), len(twin.results)) == (state, hash(state), 1500)
    assert [result.deal_number for result in twin.results[700:703]] == [700, 701, 702]


@both_games
@given(data=st.data())
def test_a_timeout_equals_the_move_that_it_stands_for(game, data):
    state = data.draw(testing.states(game).filter(lambda state: not state.is_over))
    timed_out, (first, *events) = game.step(state, game.Timeout())
    if first.seat is None:  # P22: a quick trick closes, which no move stands for.
        assert (state.config.mode, timed_out.trick) == ("quick", ())
    else:
        outcomes = [game.step(state, move) for move in game.legal_actions(state, first.seat)]
        assert outcomes.count((timed_out, tuple(events))) == 1


@both_games
@pytest.mark.parametrize("function", [cardrules.apply, cardrules.step, cardrules.why_illegal])
def test_anything_but_the_games_own_action_is_a_type_error(game, function):
    other = king if game is president else president
    for action in (other.Pass(1), other.Timeout(), None):
        with pytest.raises(TypeError, match=f"(?i)Expected a {game.name} action, not "):
            function(game.new_game(seed=1), action)
    with pytest.raises(TypeError, match="parse_action"):
        function(game.new_game(seed=1), "1 pass")


@both_games
def test_the_other_games_state_or_config_is_a_type_error(game):
    other = king if game is president else president
    state, named = other.new_game(seed=1), f"Expected a {game.name}.State, not cardrules."
    for call, *rest in ((game.apply, game.Timeout()), (game.view, 0), (game.legal_actions,)):
        with pytest.raises(TypeError, match=named):
            call(state, *rest)
    with pytest.raises(TypeError, match=f"Expected a {game.name}.Config"):
        game.new_game(other.Config())


@both_games
def test_only_a_seat_at_the_table_has_a_view_or_moves(game):
    state = game.new_game(seed=1)
    for seat in (-1, 4, True):
        with pytest.raises(ConfigError, match="seat takes a whole number from 0 to 3"):
            game.view(state, seat)
    assert game.legal_actions(state, 9) == ()
    with pytest.raises(TypeError, match="a seat number"):
        game.legal_actions(state, "0")


@both_games
def test_a_view_cannot_judge_the_cards_of_another_seat(game):
    state = game.new_game(seed=1)
    seat = state.to_act[0]
    for viewer in ((seat + 1) % 4, None):
        seen = game.view(state, viewer)
        refusals = {game.why_illegal(seen, game.Play(seat, card)) for card in cardrules.DECK}
        assert [refusal.code for refusal in refusals] == ["not_your_seat"]


@both_games
@given(data=st.data())
def test_a_clock_runs_until_the_match_is_over(game, data):
    state = data.draw(testing.states(game))
    quick = game is president and state.config.mode == "quick"
    seconds = state.config.quick_seconds if quick else state.config.turn_seconds
    assert game.seconds_allowed(state) == (None if state.is_over else seconds)
    if not state.is_over:
        move = random.Random(state.seed).choice(game.legal_actions(state))
        then = game.apply(state, move)
        keeps = quick and type(move) is president.Pass and then.trick
        assert game.restarts_clock(state, move, then) is not bool(keeps)


def test_the_errors_are_value_errors_that_pickle():
    refusal = president.why_illegal(president.new_game(seed=1), president.Pass(9))
    for error in (refusal, ConfigError("a"), FormatError("b")):
        twin = pickle.loads(pickle.dumps(error))
        assert isinstance(twin, cardrules.CardRulesError)
        assert isinstance(twin, ValueError)
        assert (type(twin), str(twin)) == (type(error), str(error))
    twin = pickle.loads(pickle.dumps(refusal))
    assert isinstance(twin, IllegalAction)
    assert (twin.code, twin.details) == ("no_such_seat", {"seat": 9, "last_seat": 3})


def test_importing_the_core_loads_no_extra():
    code = "import sys, cardrules, cardrules.bots, cardrules.arena; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "cardrules.king" in loaded
    assert not loaded & {"numpy", "numba", "hypothesis", "typer", "rich"}
