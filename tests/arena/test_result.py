import csv
import json
import os

import pytest

from cardrules import ConfigError, arena, king
from cardrules._storage.option_text import read_config
from cardrules.arena import Estimate, Result, Standing
from tests import toy
from tests.arena.players import first


def result_of(*names):
    score, wins = Estimate(-1234.56, -1300, -0.01), Estimate(0.25, 0.2, 0.3125)
    return Result(
        game="king",
        config=king.Config(schedule=["festa", "no_king"]),
        max_rounds=10,
        seed=2**200,
        deals=1000,
        matches=4000,
        standings=tuple(Standing(name, 1, score, wins, seconds_per_move=0.05) for name in names),
    )


def test_it_prints_as_a_table_even_with_wide_letters():
    assert str(result_of("mine", "大富豪")).splitlines() == [
        "king: 1,000 deals, 4,000 matches",
        "bot     seats     score     95% interval   wins    95% interval  ms/move",
        "mine        1  -1,234.6  -1,300.0 to 0.0  25.0%  20.0% to 31.2%   50.000",
        "大富豪      1  -1,234.6  -1,300.0 to 0.0  25.0%  20.0% to 31.2%   50.000",
    ]


def test_a_standing_is_found_by_place_or_name():
    result = result_of("mine", "yours")
    assert result[1] is result["yours"] is result.standings[1]
    with pytest.raises(KeyError, match="Did you mean mine"):
        result["mien"]


def test_csv_holds_every_figure():
    (row,) = csv.DictReader(result_of('a, "b"; c').to_csv().splitlines())
    assert row.pop("bot") == 'a, "b"; c'
    assert {key: float(value) for key, value in row.items()} == {
        "seats": 1,
        "deals": 1000,
        "matches": 4000,
        "score": -1234.56,
        "score_low": -1300,
        "score_high": -0.01,
        "win_rate": 0.25,
        "win_rate_low": 0.2,
        "win_rate_high": 0.3125,
        "forfeits": 0,
        "seconds_per_move": 0.05,
    }


@pytest.mark.parametrize("name", ["=1+1", "+1", "-x", "@a", " =1", "007", "1/2", "TRUE", "＝1"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    (row,) = csv.DictReader(result_of(name).to_csv().splitlines())
    assert row["bot"] == f"'{name}"
    assert json.loads(result_of(name).to_json())["standings"][0]["name"] == name


def test_json_holds_what_repeats_the_run():
    result = result_of("mine")
    data = json.loads(result.to_json())
    assert data["seed"] == str(2**200)
    assert read_config(king.Config, data["config"]) == result.config
    assert data["standings"][0]["win_rate"] == {"mean": 0.25, "low": 0.2, "high": 0.3125}


def test_an_infinite_bound_is_left_empty():
    result = arena.run(toy, [first] * 3, deals=1)
    score = json.loads(result.to_json())["standings"][0]["score"]
    assert score == {"mean": 3, "low": None, "high": None}
    assert next(csv.DictReader(result.to_csv().splitlines()))["score_low"] == ""
    assert "unknown" in str(result)


def test_save_goes_by_the_suffix_and_marks_utf8_for_excel(tmp_path):
    plain, accented = result_of("mine"), result_of("João")
    plain.save(tmp_path / "a.csv")
    accented.save(tmp_path / "b.CSV")
    accented.save(tmp_path / "c.json")
    assert (tmp_path / "a.csv").read_bytes() == plain.to_csv().encode()
    assert (tmp_path / "b.CSV").read_bytes() == accented.to_csv().encode("utf-8-sig")
    assert (tmp_path / "c.json").read_bytes() == accented.to_json().encode()
    with pytest.raises(ConfigError, match=r"\.csv or \.json"):
        plain.save(tmp_path / "d.xlsx")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.csv"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        result_of("mine").save(path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
