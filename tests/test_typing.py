"""What a user's ``mypy --strict`` accepts and refuses."""

import doctest
import re
from pathlib import Path

from mypy import api

PROGRAM = """\
import random
from typing import assert_type

import cardrules
from cardrules import Table, bots, king, president

state = president.new_game(president.Config(players=5, revolution=False), seed=7)
rng = random.Random(0)
while not state.is_over:
    state = cardrules.apply(state, rng.choice(cardrules.legal_actions(state)))
print(state.scores, state.winners)

assert_type(cardrules.apply(state, president.Timeout()), president.State)
assert_type(cardrules.legal_actions(state)[0].seat, int)
assert_type(cardrules.view(state, 0), president.View)
assert_type(cardrules.sample(cardrules.view(state, 0), rng), president.State)
assert_type(cardrules.from_json("", king.State), king.State)
assert_type(Table.start(king, king.Config(), now=0).view(0), king.View)
state = cardrules.apply(state, bots.SearchBot()(cardrules.view(state, 0), rng))
president.Config(mode="quick")
king.Config(schedule=["no_queens", king.Contract.FESTA])

cardrules.apply(state, king.Pass(0))  # refused
president.apply(state, king.Pass(0))  # refused
president.Config(mode="quik")  # refused
king.Config(schedule=["no_kings"])  # refused
king.Bid(0, 3, "upp")  # refused
state.to_act = ()  # refused
"""


def test_mypy_refuses_exactly_the_marked_lines(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = api.run(["--strict", "--cache-dir", "cache", "-c", PROGRAM])[0]
    marked = {n for n, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("refused")}
    assert set(map(int, re.findall(r":(\d+): error:", report))) == marked, report


def test_the_guide_to_king_s_house_rules_passes_mypy(tmp_path, monkeypatch):
    page = (Path(__file__).parents[1] / "docs/guides/house-rule-king.md").read_text(
        encoding="utf-8"
    )
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    program = "\n".join(doctest.script_from_examples(b) if ">>>" in b else b for b in blocks)
    program += 'king.Terms(name="a", cards={"Qc Qd": -1}, tricks={13: 1}, hearts="last")'
    monkeypatch.chdir(tmp_path)
    report, _, status = api.run(["--strict", "--cache-dir", "cache", "-c", program])
    assert status == 0, report
