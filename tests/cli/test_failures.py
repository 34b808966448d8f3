"""Bad input gets one line, and nothing gives a traceback."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import cardrules as package
from cardrules import Record

COMMAND = [sys.executable, "-m", "cardrules"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("simulat king", "Did you mean 'simulate'?"),
        ("simulate poker", "No such command 'poker'"),
        ("simulate king --players 5", "No such option: --players"),
        ("simulate president --players 13", "players takes a whole number from 2 to 12, not 13."),
        ("simulate president --players", "requires an argument"),
        ("simulate president --mode qick", "mode takes classic, quick, not 'qick'."),
        ("simulate king --schedule festa,no_jacks", "not 'no_jacks'."),
        ("simulate king --seed -1", "seed takes a whole number from 0"),
        ("simulate king --seed 1e3", "seed takes a whole number, not '1e3'."),
        ("simulate king --max-rounds 0", "--max-rounds"),
        ("simulate king --lang fr", "one of en, pt, not 'fr'."),
        ("simulate king --lang missing.toml", "missing.toml: No such file"),
        ("simulate king --lang bad.toml", "bad.toml: There is no text 'title.scun'."),
        ("simulate king --names a,b,c,d,e", "--names takes up to 4 names"),
        ("simulate king --bots heuristik", "Did you mean heuristic?"),
        ("simulate king --bots random,random", "one for each of 4 seats, not 2."),
        ("simulate king --bots ''", "not 0."),
        ("simulate king --bots nowhere:bot", "No module named 'nowhere'"),
        ("simulate king --bots math:pi", "'math:pi' is not a bot"),
        ("simulate king --bots :", "cannot be loaded"),
        ("simulate king --save no/folder.txt", "no/folder.txt: No such file"),
        ("simulate king --save .", "directory"),
        ("replay", "Missing argument"),
        ("replay missing.txt", "missing.txt: No such file"),
        ("replay '\x1b[2J'", "\\x1b[2J: No such file"),
        ("replay .", "directory"),
        ("replay illegal.txt", "illegal.txt: Line 3: '0 pass' is illegal"),
        ("replay king.txt --seat 4", "--seat takes a whole number from 0 to 3, not 4."),
        ("play king --seat -1", "--seat takes a whole number from 0 to 3, not -1."),
        ("play king --pace nan", "--pace takes seconds"),
        ("play king --save king.txt", "king.txt already exists."),
        ("play king --resume king.txt --save illegal.txt", "illegal.txt already exists."),
        ("play president --resume king.txt", "holds a match of king"),
        ("play king --resume king.txt --max-bid 3", "Leave out --max-bid."),
        ("play king --resume king.txt --seed 3", "Leave out --seed."),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(cardrules, command, cause):
    files = {
        "king.txt": "game: king\nseed: 1\n",
        "illegal.txt": "game: king\nseed: 1\n0 pass\n",
        "bad.toml": "[title]\nscun = 'x'",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    done = cardrules(command)
    assert (done.status != 0, done.out, done.err.count("\n")) == (True, "", 1)
    assert done.err.startswith("cardrules: ")
    assert cause in done.err
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_the_version_and_the_help(cardrules):
    assert cardrules("--version").out == f"cardrules {package.__version__}\n"
    assert "simulate" in cardrules("").err
    assert "president" in cardrules("play").err


def test_without_the_extra_one_line_names_it():
    script = "import sys; sys.modules['typer'] = None; import cardrules.__main__ as m; "
    done = subprocess.run(
        [sys.executable, "-c", script + "sys.exit(m.main())", "simulate", "king"],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert 'pip install "cardrules[cli]"' in done.stderr


def test_starting_imports_nothing_heavy():
    script = "import sys, cardrules.__main__ as m; m.main(['--version']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "prompt_toolkit"} & set(loaded)


def test_a_closed_pipe_is_quiet_and_the_whole_match_is_saved():
    with subprocess.Popen([*COMMAND, "simulate", "king", "--save", "match.txt"], **PIPES) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
    assert Record.load("match.txt").replay().is_over


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a POSIX signal.")
@pytest.mark.parametrize(
    ("command", "sign"),
    [("simulate president --rounds 100000", b"Totals"), ("play king --seed 7", b"Your hand")],
)
def test_ctrl_c_leaves_a_record_that_replays(command, sign):
    def heed_ctrl_c():  # A shell's background job starts with it ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    arguments = [*COMMAND, *command.split(), "--save", "match.txt"]
    with subprocess.Popen(arguments, preexec_fn=heed_ctrl_c, **PIPES) as child:
        assert any(sign in line for line in child.stdout)
        child.send_signal(signal.SIGINT)
        child.stdout.read()
        assert (child.wait(), child.stderr.read()) == (130, b"")
    assert len(Record.load("match.txt").actions) >= 3


@pytest.mark.parametrize(("encoding", "word"), [("ascii", "Nao"), ("cp1252", "Não")])
def test_a_console_without_suit_symbols_gets_letters(encoding, word):
    done = subprocess.run(
        [*COMMAND, "play", "king", "--seed", "7", "--lang", "pt"],
        input="pontuação\n".encode(encoding, "ignore") + b"\xff\x00\x1b[2J\n",
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": encoding},
    )
    shown = done.stdout.decode(encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert f"{word} fazer vazas" in shown
    assert "6p 9p Qp" in shown
    assert "\x1b" not in shown
