import re
from pathlib import Path

import attrs
import pytest

from cardrules import encoding, king, president
from cardrules.president import rules

PAGE = (Path(__file__).parents[2] / "docs/reference/encoding.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("title", "config"), [("President", president.Config(players=5)), ("King", king.Config())]
)
def test_the_manual_gives_every_part_with_its_size_and_the_last_id(title, config):
    section = PAGE.split(f"\n## {title}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \| ([^|]+) \|", section, re.MULTILINE)
    sizes = [(name, part.stop - part.start) for name, part in encoding.layout(config).items()]
    assert [(name, eval(size, {"n": 5})) for name, size in rows] == sizes
    assert f" to {encoding.action_count(config) - 1} |" in section


@pytest.mark.parametrize(
    ("title", "config"), [("President", president.Config(players=5)), ("King", king.Config())]
)
def test_the_manual_gives_every_part_of_the_history_with_its_columns(title, config):
    section = PAGE.split(f"\n### {title}'s history\n")[1].split("\n### ")[0]
    rows = {"auction": 58, "declared": 1, "play": 52, "then": 52}
    listed = [
        (name, rows[name.partition("_")[0]] * eval(columns, {"n": 5}))
        for name, columns in re.findall(r"^\| `(\w+)` \| ([^|]+) \|", section, re.MULTILINE)
    ]
    parts = list(encoding.layout(config, history=True).items())[len(encoding.layout(config)) :]
    assert listed == [(name, part.stop - part.start) for name, part in parts]


@pytest.mark.parametrize(
    ("title", "config", "without"),
    [
        (
            "President's house options",
            attrs.evolve(president.PRESETS["uecda"], target_score=9),
            president.Config(),
        ),
        (
            "President's direction and cards that move",
            president.Config(house_rules=[rules.RankChangesDirection(), rules.RankHandsOn()]),
            president.Config(house_rules=[rules.RankCloses()]),
        ),
        (
            "King's choices",
            king.PRESETS["turkish"],
            king.Config(schedule=[king.Terms("no_tricks_at_all", trick=-1)]),
        ),
        (
            "King's own terms",
            king.Config(schedule=[king.Terms("no_tricks_at_all", trick=-1)]),
            king.Config(),
        ),
    ],
)
def test_the_manual_gives_every_part_that_an_option_adds(title, config, without):
    section = PAGE.split(f"\n## {title}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \| (\d+|n) \|", section, re.MULTILINE)
    usual = encoding.layout(without)
    added = {name: part for name, part in encoding.layout(config).items() if name not in usual}
    sizes = [(name, part.stop - part.start) for name, part in added.items()]
    assert [(name, eval(size, {"n": 5})) for name, size in rows] == sizes
