"""Files that releases wrote. Every later release must read them: add files, never edit one.

Those named ``*-house``, ``*-life``, ``*-position`` or ``*-state`` are of 0.2.0, those named
``*-more`` or ``*-chosen`` of 0.3.0, and the others of 0.1.0.
"""

import json
import typing
from pathlib import Path

import jsonschema
import pytest

from cardrules import IllegalAction, Record, Table, from_json, json_schema, king, president, to_json
from tests.storage.matches import values_in

GOLDEN = Path(__file__).with_name("golden")
NAMES = sorted(path.stem for path in GOLDEN.glob("*.txt"))


def lines_of(name):
    return (GOLDEN / f"{name}.jsonl").read_text("utf-8").splitlines()


def holds(new, old):
    """Whether ``new`` has all of ``old``. A later release may add fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return type(new) is type(old) and new == old


@pytest.mark.parametrize("name", NAMES)
def test_a_golden_record_replays_to_the_scores_noted_in_it(name):
    text = (GOLDEN / f"{name}.txt").read_text("utf-8")
    record = Record.parse(text)
    moves = "".join(f"{entry}\n" for entry in record.entries)
    assert text.endswith(f"\n{moves}# scores: {record.replay().scores}\n")
    assert Record.parse(str(record)) == record


@pytest.mark.parametrize("name", NAMES)
def test_golden_json_reads_as_the_values_of_its_match(name):
    record = Record.load(GOLDEN / f"{name}.txt")
    values = set(values_in(record))
    validator = jsonschema.Draft202012Validator(json_schema(record.game))
    for line in lines_of(name):
        value, data = from_json(line), json.loads(line)
        assert value in values
        today = json.loads(to_json(value))
        assert holds(today, data)
        if data["type"] not in ("state", "record", "table"):
            validator.validate(today)


def test_a_golden_score_sheet_keeps_its_totals():
    sheet = from_json((GOLDEN / "score-sheet.json").read_bytes(), king.ScoreSheet)
    assert sheet.totals == (-70 + 250, -60 - 50, -55 + 25, 0 + 100)


def test_a_golden_score_sheet_keeps_its_chosen_contracts():
    sheet = from_json((GOLDEN / "score-sheet-chosen.json").read_bytes(), king.ScoreSheet)
    assert [str(hand.contract) for hand in sheet.hands[:3]] == ["trumps", "no_queens", "None"]
    assert sheet.totals == (150, 300 - 100, 100 - 300, 100)


@pytest.mark.parametrize("game", [president, king], ids=lambda game: game.name)
def test_every_kind_of_value_has_a_golden_document(game):
    lines = [line for name in NAMES if name.startswith(game.name) for line in lines_of(name)]
    values = list(map(from_json, lines))
    kinds = {game.Config, game.State, game.View, Record, Table, IllegalAction}
    assert set(map(type, values)) == kinds.union(*map(typing.get_args, (game.Action, game.Event)))
    for kind in (game.State, game.View):
        assert {value.phase for value in values if type(value) is kind} == set(game.Phase)
