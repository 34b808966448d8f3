import contextlib
import csv
import errno
import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from cardrules import Record, arena, president
from cardrules._cli.app import run
from cardrules.bots import heuristic_bot, random_bot
from tests.arena.players import untimed

MINE = """
import os, pathlib, time

first = lambda view, rng: view.legal_actions[0]

def intruder(view, rng):
    pathlib.Path("a.json").write_text("theirs")
    return view.legal_actions[0]

def shaky(view, rng):
    if rng.randrange(400) == 0:
        raise RuntimeError("clear\\x1b[2J")
    return rng.choice(view.legal_actions)

def stuck(view, rng):
    if rng.randrange(400) == 0:
        pathlib.Path(f"stuck-{os.getpid()}").touch()
        time.sleep(600)
    return rng.choice(view.legal_actions)
"""
SHORT = ["--rounds", "1", "--seed", "1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "arena_mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path


def test_the_command_plays_what_the_function_plays(folder, capsys):
    saves = ["--save", "a.csv", "--save", "a.json"]
    assert run(["arena", "president", "heuristic", "--deals", "3", *SHORT, *saves]) == 0
    expected = arena.run(
        president,
        {"heuristic": heuristic_bot},
        against={"random": random_bot},
        config=president.Config(rounds=1),
        deals=3,
        seed=1,
    )
    assert untimed(capsys.readouterr().out) == untimed(f"{expected}\nseed: 1\n")
    assert untimed((folder / "a.json").read_text()) == untimed(expected.to_json())
    assert untimed((folder / "a.csv").read_bytes().decode()) == untimed(expected.to_csv())


def test_with_forfeit_a_bot_that_fails_is_counted_and_the_command_succeeds(folder, capsys):
    flags = ["--forfeit", "--deals=30", "--workers=1", "--save=a.json", *SHORT]
    assert run(["arena", "president", "arena_mine:shaky", *flags]) == 0
    shown, saved = capsys.readouterr().out, json.loads((folder / "a.json").read_text())
    assert "forfeits  ms/move" in shown
    assert "In its first forfeit, arena_mine:shaky raised RuntimeError: clear\\x1b[2J" in shown
    assert (saved["forfeit"], saved["deals"]) == (True, 30)
    assert [each["forfeits"] > 0 for each in saved["standings"]] == [True, False]


def test_a_full_line_up_with_commas_or_spaces(folder):
    bots = ["heuristic,random", "heuristic", "random"]
    assert run(["arena", "king", *bots, "--schedule=festa", "--deals=1", "--save=a.csv"]) == 0
    rows = csv.DictReader((folder / "a.csv").read_text().splitlines())
    assert [(row["bot"], row["seats"]) for row in rows] == [("heuristic", "2"), ("random", "2")]


def test_fresh_workers_find_a_bot_in_the_current_folder():
    code = (
        "import multiprocessing, sys; from cardrules._cli.app import run;"
        "multiprocessing.set_start_method('spawn'); sys.exit(run(sys.argv[1:]))"
    )
    words = ["arena", "president", "arena_mine:first", "--deals=2", "--workers=2", *SHORT]
    done = subprocess.run(
        [sys.executable, "-P", "-c", code, *words], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "arena_mine:first" in done.stdout


def test_a_failing_bot_leaves_a_record_and_the_result_so_far(folder, capsys):
    (folder / "arena-failure-1.txt").write_text("older")
    assert run(["arena", "president", "arena_mine:shaky", *SHORT, "--save=a.json"]) == 1
    out, err = capsys.readouterr()
    assert "cardrules: arena_mine:shaky, in seat" in err
    assert "cardrules replay arena-failure-2.txt" in err
    assert "\x1b" not in err
    assert (folder / "arena-failure-1.txt").read_text() == "older"
    assert not Record.load("arena-failure-2.txt").replay().is_over
    deals = json.loads((folder / "a.json").read_text())["deals"]
    assert out.startswith(f"president: {deals} deal")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["heuristc"], "Did you mean heuristic"),
        (["arena_mine:absent"], "cannot be loaded"),
        (["arena_mine.py:first", "--against=old/arena_mine.py:first"], "no such file"),
        (["My Bots/b.py:play"], "'My Bots/b.py:play' cannot be loaded. There is no such file"),
        (["arena_mine.py"], "as in arena_mine.py:play"),
        (["random", "--deals=0"], "deals takes"),
        (["random", "--players=13"], "players takes"),
        (["random"] * 5, "4 seats, and bots fills 5"),
        (["random", "--save=a.txt"], ".csv or .json"),
        (["random", "--save=absent/a.csv"], "existing folder"),
    ],
)
def test_bad_input_gets_one_line_before_any_match(words, cause, capsys):
    assert run(["arena", "president", *words]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("flag", ["--save", "--log"])
def test_a_file_is_replaced_only_when_asked(folder, capsys, flag):
    (folder / "a.csv").write_text("my notes")
    words = ["arena", "president", "random", "--deals=1", flag, "a.csv", *SHORT]
    assert run(words) == 2
    assert capsys.readouterr() == (
        "",
        "cardrules: a.csv already exists. Choose another name, or add --overwrite.\n",
    )
    assert (folder / "a.csv").read_text() == "my notes"
    assert run([*words, "--overwrite"]) == 0
    assert "score" in (folder / "a.csv").read_text().splitlines()[0]


def test_a_file_that_appears_during_the_run_is_kept_and_so_is_the_result(folder, capsys):
    assert (
        run(["arena", "president", "arena_mine:intruder", "--deals=1", "--save=a.json", *SHORT])
        == 0
    )
    assert "the result is in a-1.json" in capsys.readouterr().err
    assert (folder / "a.json").read_text() == "theirs"
    assert json.loads((folder / "a-1.json").read_text())["deals"] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="A folder has no such mode there.")
@pytest.mark.parametrize("flag", ["--save", "--log"])
def test_a_read_only_folder_is_found_before_any_match(folder, capsys, monkeypatch, flag):
    def refusing(real):
        def opening(path, *rest, **keywords):
            if "locked" in str(path):
                raise PermissionError(errno.EACCES, "Permission denied", os.fspath(path))
            return real(path, *rest, **keywords)

        return opening

    (folder / "locked").mkdir(mode=0o500)
    if os.geteuid() == 0:  # No mode stops the superuser.
        monkeypatch.setattr(os, "open", refusing(os.open))
        monkeypatch.setattr(Path, "open", refusing(Path.open))
    assert run(["arena", "president", "random", flag, "locked/a.csv", "--deals=1", *SHORT]) == 1
    assert capsys.readouterr() == ("", "cardrules: locked/a.csv: Permission denied.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_stuck_workers_and_saves_what_was_finished(folder, name):
    ending = getattr(signal, name)
    words = ["arena", "president", "arena_mine:stuck", "--workers=2", "--save=a.json", *SHORT]
    with subprocess.Popen(
        [sys.executable, "-m", "cardrules", *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
    ) as command:
        try:
            while not list(folder.glob("stuck-*")) and command.poll() is None:
                time.sleep(0.05)
            time.sleep(0.5)
            os.killpg(command.pid, ending)
            out, err = command.communicate(timeout=60)
        finally:
            command.kill()
    told = "cardrules: The run was interrupted.\n"
    # Where workers are not forked, a hangup also ends Python's resource tracker, which says so.
    assert told in err if name == "SIGHUP" else err == told
    assert command.returncode == 130
    assert "arena_mine:stuck" in out
    assert json.loads((folder / "a.json").read_text())["deals"] > 0
    for marker in folder.glob("stuck-*"):
        with contextlib.suppress(psutil.NoSuchProcess):  # One that lives on raises TimeoutExpired.
            psutil.Process(int(marker.name.removeprefix("stuck-"))).wait(timeout=20)


def test_a_name_that_the_console_cannot_show_does_not_cost_the_report(folder, monkeypatch):
    (folder / "João大.py").write_text(MINE)
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp437")
    monkeypatch.setattr(sys, "stdout", console)
    assert run(["arena", "president", "João大.py:first", "--deals=1", *SHORT]) == 0
    assert b"Joao?.py:first" in console.buffer.getvalue()


@pytest.mark.parametrize("name", ["compare", "tournament"])
def test_compare_and_tournament_play_what_their_functions_play(name, folder, capsys):
    limit = "--max-deals=3" if name == "compare" else "--deals=3"
    files = ["--save=a.json", "--log=a.jsonl", "--records", "--workers=1"]
    assert run([name, "president", "heuristic", "random", limit, *files, *SHORT]) == 0
    new, old = {"heuristic": heuristic_bot}, {"random": random_bot}
    given = {"config": president.Config(rounds=1), "seed": 1}
    if name == "compare":
        expected = arena.compare(president, new, old, max_deals=3, **given)
    else:
        expected = arena.tournament(president, new | old, deals=3, **given)
    assert untimed(capsys.readouterr().out) == untimed(f"{expected}\nseed: 1\n")
    assert untimed((folder / "a.json").read_text()) == untimed(expected.to_json())
    assert (folder / "a.jsonl").read_text().count('"record"') == 6


def test_a_bot_that_hangs_is_named_with_its_line(capsys):
    assert run(["arena", "president", "arena_mine:stuck", "--move-seconds=1", *SHORT]) == 1
    err = capsys.readouterr().err
    assert "time.sleep(600)" in err
    assert "cardrules: arena_mine:stuck, in seat" in err
