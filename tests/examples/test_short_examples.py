import os
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def output_of(arguments):
    command, env = [sys.executable, *arguments.split()], {**os.environ, "PYTHONUTF8": "1"}
    return subprocess.check_output(command, cwd=EXAMPLES, encoding="utf-8", env=env)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("first_match.py", ["Round 3:", "Winners: ("]),
        ("house_rules.py", ["Cala a boca: seat 3", "No skipping: seat 2", "higher: That is too"]),
        ("explain_refusal.py", ["must_follow_suit", "You must follow suit", "assistir"]),
        ("save_and_resume.py", ["seed: 7", "Same position: True", "Seconds on the clock: 30"]),
        ("auction.py", ["Bid at least 4 up or 2 down", "(0, 100, -100, 0)"]),
        ("move_by_playouts.py", ["1 play Qh: -", "Best: 1 play"]),
        ("learner.py --updates 1 --deals 1", ["% to "]),
        (
            "-m sueca --deals 1",
            ["timeout\ntimeout", "reads back: True", "JSON: True", "random_bot"],
        ),
    ],
)
def test_an_example_runs(arguments, expected):
    output = output_of(arguments)
    assert [text for text in expected if text not in output] == []


@pytest.mark.deep
def test_the_learner_improves():
    output = output_of("learner.py --updates 25 --deals 40")
    (_, best_before), (worst_after, _) = re.findall(r"\(([\d.]+)% to ([\d.]+)%\)", output)
    assert float(worst_after) > max(float(best_before), 25)


def test_the_notebook_runs_and_draws_itself(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/svg+xml" in output.get("data", ()) for output in outputs) == 4
