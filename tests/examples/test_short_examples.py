import os
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("first_match.py", ["Round 3:", "Winners: ("]),
        ("house_rules.py", ["Cala a boca: seat 3", "No skipping: seat 2", "higher: That is too"]),
        ("explain_refusal.py", ["must_follow_suit", "You must follow suit", "assistir"]),
        ("save_and_resume.py", ["seed: 7", "Same position: True", "Seconds on the clock: 30"]),
        ("auction.py", ["Bid at least 4 up or 2 down", "(0, 100, -100, 0)"]),
        ("-m sueca", ["timeout\ntimeout", "reads back: True", "JSON: True", "random_bot"]),
    ],
)
def test_an_example_runs(arguments, expected):
    output = subprocess.check_output(
        [sys.executable, *arguments.split()],
        cwd=EXAMPLES,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1"},
    )
    assert [text for text in expected if text not in output] == []


def test_the_notebook_runs_and_draws_itself(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/svg+xml" in output.get("data", ()) for output in outputs) == 4
