import sys
from pathlib import Path

import psutil
import pytest

from benchmarks import contest
from cardrules import FormatError, president
from cardrules.bots import heuristic_bot
from cardrules.president import Pass, Play

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stand-in is a script.")


@pytest.fixture
def program(tmp_path):
    def named(name, source=None):
        source = source or Path(__file__).with_name("stand_in.py").read_text()
        path = tmp_path / name
        path.write_text(f"#!{sys.executable} -S\n{source}")
        path.chmod(0o755)
        return path

    before = set(psutil.Process().children())
    yield named
    assert set(psutil.Process().children()) <= before


def as_the_stand_in(view):
    if view.top:
        return Pass(view.seat)
    return Play(view.seat, min(view.hand, key=lambda card: contest.CELL_OF.get(card, (4, 1))))


def points_without_the_bridge(seed, seat):
    state = president.new_game(contest.CONFIG, seed=seed)
    while not state.is_over:
        view = president.view(state, state.to_act[0])
        move = last_move(view, None) if view.seat == seat else as_the_stand_in(view)
        state = president.apply(state, move)
    return state.scores[seat]


def last_move(view, rng):
    return view.legal_actions[-1]


def test_each_deal_is_played_in_every_seat_as_the_engine_would_play_it(program):
    played = contest.Contest(last_move, program("opener"))
    played.play([3, 4])
    assert played.void == 0
    assert played.points == {
        seed: [points_without_the_bridge(seed, seat) for seat in range(5)] for seed in (3, 4)
    }
    assert played.estimate.mean == pytest.approx(sum(map(sum, played.points.values())) / 10)
    assert "over 10 rounds, and 0 void" in str(played)


def test_a_round_in_which_an_opener_passes_is_void(program):
    played = contest.Contest(lambda view, rng: as_the_stand_in(view), program("shy"))
    played.play([0])
    # The bot that holds the 3♦ opens, and as all others pass it goes out first. Then they open.
    assert (played.points, str(played)) == ({}, "All 5 rounds were void.")


@pytest.mark.parametrize(
    ("play", "grid"),
    [
        ("3s", {(0, 1): 1}),
        ("2c 2h", {(3, 13): 1, (1, 13): 1}),
        ("Xr", {(4, 1): 2}),
        ("9d Xr=9h", {(2, 7): 1, (1, 7): 2}),
        ("5h 6h Xr=4h", {(1, 2): 2, (1, 3): 1, (1, 4): 1}),
        ("7s 7h 7d 7c Xr", {(0, 5): 1, (1, 5): 1, (2, 5): 1, (3, 5): 1, (4, 5): 2}),
    ],
)
def test_a_play_has_the_contests_cells(play, grid):
    assert contest.play_grid(Play(1, play)) == grid
    assert contest.move_in(grid, 1) == Play(1, play)


def test_a_lone_joker_may_be_in_any_cell_but_none_stands_above_the_two():
    assert contest.move_in({(0, 14): 2}, 0) == Play(0, "Xr")
    with pytest.raises(FormatError):
        contest.move_in({(0, 12): 1, (0, 13): 1, (0, 14): 2}, 0)


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [("quitter", None, "stopped"), ("broken", "raise SystemExit(3)", "with status 3")],
)
def test_a_program_that_fails_stops_the_contest(program, capsys, name, source, cause):
    with pytest.raises(SystemExit, match="1"):
        contest.main([str(program(name, source))])
    assert cause in capsys.readouterr().err


def test_bots_are_named_on_the_command_line():
    assert contest.bot_named("heuristic") is heuristic_bot
    assert contest.bot_named("search:0.25").seconds == 0.25
    assert contest.bot_named("cardrules.bots:heuristic_bot") is heuristic_bot
