import collections
import contextlib
import json
import os
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import cardrules
from cardrules import ConfigError, arena, president
from cardrules._cli.app import run
from cardrules._cli.bots import bot_names
from tests.arena.players import first

PROGRAM = Path(__file__).with_name("program.py")
EXAMPLES = Path(__file__).parents[2] / "examples"
SHORT = {"config": president.Config(rounds=1), "deals": 2, "seed": 1}


@pytest.fixture
def diary(tmp_path):
    """No program that wrote to it may be left running."""
    path = tmp_path / "my diary"
    yield path
    for pid in {request["pid"] for request in requests(path)}:
        with contextlib.suppress(psutil.NoSuchProcess):
            psutil.Process(pid).wait(timeout=20)


def requests(diary):
    return [json.loads(line) for line in diary.read_text().splitlines()]


def command(mishap, diary):
    return [sys.executable, "-S", str(PROGRAM), mishap, str(diary)]


def play(bot, **options):
    return arena.run(president, {"bot": bot}, against=first, **SHORT, **options)


def test_a_program_that_forfeits_is_started_again_and_has_time_for_that(diary):
    slow_start = f"import time, runpy; time.sleep(0.7); runpy.run_path({str(PROGRAM)!r})"
    bot = arena.ProcessBot([sys.executable, "-S", "-c", slow_start, "exit", str(diary)])
    options = SHORT | {"deals": 1, "move_seconds": 0.6, "forfeit": True}
    assert arena.run(president, {"bot": bot}, against=first, **options)["bot"].forfeits == 4
    assert [request["id"] for request in requests(diary)] == [0, 1, 2] * 4


@pytest.mark.parametrize(("mishap", "workers"), [("none", 1), ("text", 1), ("linger", 2)])
def test_a_program_plays_as_its_twin_in_python(diary, mishap, workers):
    assert play(arena.ProcessBot(command(mishap, diary)), workers=workers) == play(first)


def test_a_program_serves_one_seat_of_one_match_at_a_time_and_sees_only_its_view(diary):
    arena.run(president, [arena.ProcessBot(command("none", diary))] * 4, **SHORT)
    by_program = collections.defaultdict(list)
    for request in requests(diary):
        by_program[request.pop("pid")].append(request)
    assert len(by_program) == 4
    for asked in by_program.values():
        assert [request["id"] for request in asked] == list(range(len(asked)))
        assert sum(request["new_match"] for request in asked) == 2 * 4
        for request in asked:
            assert list(request) == [
                "protocol",
                "id",
                "new_match",
                "seed",
                "moves",
                "may_wait",
                "view",
            ]
            if request["new_match"]:
                seat = request["view"]["seat"]
                view = cardrules.from_json(json.dumps(request["view"]), president.View)
                assert request["moves"] == list(map(str, view.legal_actions))
            assert request["view"]["seat"] == seat


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        ("exit", "exited with status 3 before it answered"),
        ("thinking\x1b[2J", r"wrote 'thinking\x1b[2J', not an answer such as"),
        ("0", "not an answer such as"),
        ('{"id": 1, "move": 0}', "answered the id 1, not 2"),
        ('{"id": 2, "move": -1}', "chose -1, which is neither"),
        ('{"id": 2, "move": false}', "chose False"),
        ('{"id": 2, "move": "timeout"}', "chose 'timeout'"),
    ],
)
def test_a_program_that_breaks_the_protocol_is_named_with_the_cause(diary, mishap, words):
    with pytest.raises(arena.BotError, match=r"^bot, in seat \d, failed\. The program") as caught:
        play(arena.ProcessBot(command(mishap, diary)))
    assert words in str(caught.value)


@pytest.mark.parametrize("workers", [None, 2])
def test_a_program_that_hangs_is_named_and_ended(diary, workers):
    with pytest.raises(arena.BotError, match=r"^bot, in seat \d, took more than 1 s"):
        play(arena.ProcessBot(command("hang", diary)), move_seconds=1, workers=workers)


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize("workers", [None, 2])
def test_a_hung_program_ends_with_an_arena_that_a_signal_ends(diary, workers, ending):
    script = f"""
import signal
from cardrules import arena, bots, president
signal.signal(signal.SIGHUP, signal.SIG_DFL)
bot = arena.ProcessBot({command("hang", diary)!r})
arena.run(president, bot, against=bots.random_bot, workers={workers})
"""
    diary.touch()
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True) as host:
        while '"id": 2' not in diary.read_text() and host.poll() is None:
            time.sleep(0.05)
        program = psutil.Process(next(each["pid"] for each in requests(diary) if each["id"] == 2))
        os.killpg(host.pid, getattr(signal, ending))
    program.wait(timeout=20)
    assert not program.is_running()


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("no-such-program bot.js", "no program 'no-such-program'"),
        (PROGRAM, "make it executable"),
        ("", "command takes"),
        ("node 'bot.js", "command takes"),
        (7, "command takes"),
    ],
)
def test_a_bad_command_is_refused_at_once(given, words):
    with pytest.raises(ConfigError, match=words):
        arena.ProcessBot(given)


def test_the_command_line_takes_a_program(diary, capsys):
    name = f"exec:{shlex.join(command('none', diary))}"
    assert run(["arena", "president", name, "--deals=1", "--rounds=1", "--workers=1"]) == 0
    assert name in capsys.readouterr().out
    assert bot_names("exec:bot -w '1,2', random") == ["exec:bot -w '1,2'", "random"]


@pytest.mark.skipif(not shutil.which("node"), reason="It needs Node.js.")
def test_the_example_in_javascript_plays_as_the_ten_line_bot():
    thrifty = runpy.run_path(str(EXAMPLES / "ten_line_bot.py"))["thrifty"]
    assert play(arena.ProcessBot(["node", EXAMPLES / "lowest_bot.js"])) == play(thrifty)
