"""A user's type checker accepts the manual's code, and judges typed_use.py as it is marked.

The test runs mypy, under ``--deep``. ``python -m tests.test_typing`` runs Pyright on the same and
on the examples.
"""

import doctest
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from mypy import api

ROOT = Path(__file__).parents[1]

STRICT_PAGES = [
    "docs/start.md",
    "docs/guides/hosting.md",
    "docs/guides/house-rule.md",
    "docs/guides/house-rule-king.md",
    "docs/guides/other-languages.md",
    "docs/guides/own-game.md",
    "docs/guides/pictures.md",
    "docs/guides/positions.md",
    "docs/guides/saving.md",
    "docs/guides/training.md",
    "docs/guides/translating.md",
    "docs/reference/dealing.md",
    "docs/reference/encoding.md",
    "docs/reference/records.md",
]
UNANNOTATED_PAGES = [
    "README.md",
    "docs/index.md",
    "docs/guides/arena.md",
    "docs/guides/bots.md",
    "docs/guides/comparing.md",
    "docs/guides/testing.md",
    "docs/reference/json.md",
]
"""These are as strict, except that their functions need no annotations."""

CLAIMS = {
    "docs/guides/own-game.md": """
game: cardrules.Game[DuelConfig, DuelState, DuelView, Play, Play, Play] = duel
encodable: cardrules.Encodable[DuelConfig, DuelView, Play] = duel
state: cardrules.GameState = duel.new_game(DuelConfig())
"""
}
"""What a page says of its code in words."""


def code_of(page):
    """The page's Python, each line at the number that it has in the page."""
    text = (ROOT / page).read_text(encoding="utf-8")
    lines = [""] * text.count("\n")
    for block in re.finditer(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        examples = doctest.DocTestParser().get_examples(block[1])
        for offset, source in [(each.lineno, each.source) for each in examples] or [(0, block[1])]:
            first = text.count("\n", 0, block.start(1)) + offset
            lines[first : first + source.count("\n")] = source.splitlines()
    assert any(lines), f"{page} has no Python."
    lines[0] = "# pyright: reportUnusedExpression=false, reportPossiblyUnboundVariable=false"
    if page in UNANNOTATED_PAGES:
        lines[1] = "# mypy: allow-untyped-defs, allow-untyped-calls"
    return "\n".join(lines) + CLAIMS.get(page, "")


def programs(folder):
    yield str(ROOT / "tests/typed_use.py")
    for page in STRICT_PAGES + UNANNOTATED_PAGES:
        path = folder / (re.sub(r"\W", "_", page) + ".py")
        path.write_text(code_of(page), encoding="utf-8")
        yield str(path)


@pytest.mark.deep
def test_mypy_accepts_right_use_and_refuses_wrong_use(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)  # Here it shares its cache with a plain run of mypy.
    report, errors, status = api.run(["--strict", *programs(tmp_path)])
    assert status == 0, report + errors


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        pyright = [sys.executable, "-m", "pyright", "--pythonpath", sys.executable, "--warnings"]
        # Without this setting, it would ask the network whether it has a newer release.
        offline = {**os.environ, "PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}
        command = [*pyright, "examples", *programs(Path(folder))]
        sys.exit(subprocess.call(command, cwd=ROOT, env=offline))
