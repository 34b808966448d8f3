"""``play`` at a real terminal."""

import os
import re
import sys
from pathlib import Path

import pytest

from cardrules import Record

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")

MATCH = "game: president\nplayers: 3\nturn_seconds: none\ndeal: 3c 3d Td Qh | 4c 4d 5c | 6c 6d 7c\n"
COLOUR = re.compile(r"\x1b\[[0-9;]*\b(3[0-8]|9[0-7])\b[0-9;]*m")


@pytest.fixture
def terminal():
    import pexpect

    children = []

    def start(text, *flags, **environment):
        Path("match.txt").write_text(text)
        arguments = ["-m", "cardrules", "play", "president", "--resume", "match.txt", *flags]
        arguments += ["--overwrite"]
        environment = {**os.environ, "TERM": "xterm", **environment}
        child = pexpect.spawn(sys.executable, arguments, env=environment, encoding="utf-8")
        child.timeout, child.eof = 60, pexpect.EOF
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


def leave(child, key):
    child.sendcontrol(key)
    child.expect(child.eof)
    assert "The match is saved." in child.before
    assert "Traceback" not in child.before
    return child.wait()


def test_typing_survives_the_clock_and_ctrl_c_keeps_the_match(terminal):
    child = terminal(f"mode: quick\nquick_seconds: 2\n{MATCH}", "--pace", "60")
    child.expect("Your hand")
    child.send("1")
    child.expect("Time ran out for you")
    child.send("0\r")
    child.expect("You played .*10♦")
    assert leave(child, "c") == 130
    assert "0 play Td" in map(str, Record.load("match.txt").actions)


@pytest.mark.parametrize(
    ("environment", "has_colour"),
    [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)],
)
def test_colour_is_optional_and_ctrl_d_keeps_the_match(terminal, environment, has_colour):
    child = terminal(MATCH, "--pace", "0", **environment)
    child.expect("Open the trick")
    assert bool(COLOUR.search(child.before)) == has_colour
    child.send("3 3\r")
    child.expect("Caio (played|passed)")
    child.expect("Your hand")
    assert leave(child, "d") == 0
    assert str(Record.load("match.txt").actions[0]) == "0 play 3c 3d"
