import doctest
import re
from pathlib import Path

from mypy import api

ROOT = Path(__file__).parents[2]
CLAIMS = """
game: cardrules.Game[DuelConfig, DuelState, DuelView, Play, Play, Play] = duel
encodable: cardrules.Encodable[DuelConfig, DuelView, Play] = duel
state: cardrules.GameState = duel.new_game(DuelConfig())
"""


def source_of(block):
    return "".join(each.source for each in doctest.DocTestParser().get_examples(block)) or block


def test_the_guides_code_passes_mypy_strict_and_meets_the_protocols(tmp_path, monkeypatch):
    page = (ROOT / "docs/guides/own-game.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    program = "\n".join(map(source_of, blocks)) + CLAIMS
    monkeypatch.chdir(tmp_path)
    report = api.run(["--strict", "--follow-imports=silent", "--cache-dir", "cache", "-c", program])
    assert report[0].startswith("Success"), report
