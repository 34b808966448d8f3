import csv
import json
import os

import pytest

from cardrules import ConfigError, Record, arena, president
from cardrules.bots import random_bot
from tests import toy
from tests.arena.players import Rarely, Unsendable, first

GIVEN = {"against": random_bot, "config": president.Config(rounds=1), "deals": 3, "seed": 1}


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_each_match_is_a_line_whose_record_replays_to_its_scores(tmp_path):
    here, there = tmp_path / "here.jsonl", tmp_path / "there.jsonl"
    here.write_text("an older run\n")
    result = arena.run(president, first, log=here, records=True, overwrite=True, **GIVEN)
    arena.run(president, first, log=there, records=True, workers=2, **GIVEN)
    matches = lines(here)
    assert matches == lines(there)
    assert [(m["deal"], m["match"]) for m in matches] == [divmod(n, 4) for n in range(12)]
    for match in matches:
        last = Record.parse(match["record"]).replay()
        assert (list(last.scores), list(last.winners)) == (match["scores"], match["winners"])
    scores = [match["scores"][match["bots"].index("first")] for match in matches]
    assert result["first"].score.mean == sum(scores) / 12


def test_csv_has_a_row_for_each_seat_and_keeps_names_as_text(tmp_path):
    result = arena.run(president, {"=João": first}, log=tmp_path / "a.csv", **GIVEN)
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    mine = [row for row in rows if row["bot"] == "'=João"]
    assert (len(rows), len(mine)) == (48, 12)
    assert sum(int(row["score"]) for row in mine) / 12 == result[0].score.mean
    assert sum(int(row["won"]) for row in mine) / 12 == result[0].win_rate.mean


def test_a_deal_is_in_the_file_as_soon_as_it_ends_and_stays_after_a_fault(tmp_path):
    log, counts = tmp_path / "a.jsonl", []
    given = {"log": log, "progress": lambda done, _: counts.append(len(lines(log))), "seed": 1}
    with pytest.raises(arena.BotError) as caught:
        arena.run(toy, Rarely("raise"), against=first, **given)
    assert counts == [3 * done for done in range(caught.value.result.deals + 1)]
    assert "record" not in lines(log)[0]


@pytest.mark.parametrize("ask", [arena.run, arena.compare, arena.tournament])
def test_an_older_log_is_not_replaced_unasked(tmp_path, ask):
    log = tmp_path / "a.csv"
    log.write_text("old")
    bots = [first, random_bot] if ask is arena.compare else [[first, random_bot] * 2]
    with pytest.raises(ConfigError, match=r"a\.csv already exists.*overwrite=True"):
        ask(president, *bots, log=log)
    assert log.read_text() == "old"


def test_a_log_that_another_run_begins_first_is_left_to_it(tmp_path):
    log = tmp_path / "a.csv"
    with pytest.raises(arena.ArenaError, match="Another program"):
        arena.run(president, first, log=log, progress=lambda *_: log.write_text("theirs"), **GIVEN)
    assert log.read_text() == "theirs"


def test_a_run_that_cannot_start_leaves_the_old_log(tmp_path):
    (tmp_path / "a.csv").write_text("old")
    with pytest.raises(ConfigError, match="cannot be sent"):
        arena.run(
            president, Unsendable(), log=tmp_path / "a.csv", overwrite=True, workers=2, **GIVEN
        )
    assert (tmp_path / "a.csv").read_text() == "old"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="It needs a device that is full.")
def test_a_full_disk_stops_the_run_and_keeps_the_result(tmp_path):
    (tmp_path / "a.jsonl").symlink_to("/dev/full")
    with pytest.raises(arena.ArenaError, match=r"a\.jsonl cannot be written: No space") as caught:
        arena.run(president, first, log=tmp_path / "a.jsonl", **GIVEN)
    assert caught.value.result.deals == 1
