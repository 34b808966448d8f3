"""The score sheet for real cards. The figures are the source's own."""

import cProfile
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from cardrules import ConfigError, FormatError, IllegalAction, from_json, king, pictures, to_json
from cardrules.king import Sale, ScoreSheet, Terms
from cardrules.messages import PORTUGUESE
from tests.king.sheet_mistakes import FESTA, MISTAKES, SALAD
from tests.storage.matches import changed, played

NAMES = ("North", "East", "South", "West")
NEGATIVES = ([3, 4, 6, 0], [5, 0, 8, 0], [1, 1, 0, 2], [2, 2, 2, 2], [0, 0, 0, 1], [0, 2, 0, 0])
EXAMPLE = Path(__file__).parents[2] / "examples" / "king_score_sheet.py"


def first_part():
    return ScoreSheet(names=NAMES, rows=[king.SheetRow([taken]) for taken in NEGATIVES])


def test_the_first_festa_is_that_of_the_seat_to_the_right_of_the_first_dealer():
    assert [hand.owner for hand in ScoreSheet().hands] == [None] * 6 + [3, 0, 1, 2]
    assert (first_part().next_hand.owner, first_part().balance) == (3, -1300)


@pytest.mark.parametrize(
    ("tricks", "direction", "owners", "points"),
    [(2, "down", 0, 475), (2, "down", 5, 100), (4, "up", 1, 125), (4, "up", 3, 175)],
)
def test_the_owner_gets_the_price_whatever_it_takes(tricks, direction, owners, points):
    sale = Sale(owner=1, buyer=2, tricks=tricks, direction=direction)
    sheet = FESTA.add([13 - owners, owners, 0, 0], sale=sale)
    assert (sheet.totals[1], sheet.balance) == (points, 325)


@pytest.mark.parametrize(
    "options", [{}, {"first_dealer": 2, "dealer_leads": True}, {"free_order": True}]
)
def test_a_sheet_agrees_with_a_match_that_the_engine_scored(options):
    state = played(king, king.Config(**options), luck=4).replay()
    sheet = ScoreSheet(state.config)
    for result in state.results:
        assert (sheet.next_hand.first_seat, sheet.winners) == (result.first_seat, ())
        way = result.declaration and result.declaration.direction
        sheet = sheet.add(result.taken, contract=result.contract, direction=way, sale=result.sale)
    assert (sheet.totals, sheet.winners) == (state.scores, state.winners)
    assert (sheet.balance, sheet.next_hand) == (0, None)


def test_each_price_is_counted_apart():
    mixed = Terms("mixed", cards={"2c 3c": -10, "Ah": 50}, tricks={1: 7, 13: -40})
    sheet = ScoreSheet(king.Config(schedule=[mixed]))
    sheet = sheet.add([1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1])
    assert sheet.totals == (40, -10, 7, -40)


def test_a_correction_changes_one_row_and_leaves_the_old_sheet():
    sheet = first_part()
    fixed = sheet.correct(2, [4, 0, 0, 0])
    assert fixed.points == (*sheet.points[:2], (-200, 0, 0, 0), *sheet.points[3:])
    assert sheet == first_part() == sheet.add([13, 0, 0, 0], direction="up").undo()


@pytest.mark.parametrize(("code", "mistake"), MISTAKES)
def test_a_mistake_has_a_code_and_portuguese_words(code, mistake):
    with pytest.raises(IllegalAction) as caught:
        mistake()
    assert caught.value.code is king.SheetRefusal(code)
    assert PORTUGUESE.refusal(caught.value, NAMES) != str(caught.value)
    assert from_json(to_json(caught.value)) == caught.value


@pytest.mark.parametrize("names", ["abcd", ["a"], [1, 2, 3, 4], set("abcd"), None])
def test_names_are_four_texts(names):
    with pytest.raises(ConfigError, match="names takes"):
        ScoreSheet(names=names)


def test_a_sheet_is_stored_and_checked_again():
    sold = first_part().add([1, 5, 7, 0], sale=Sale(owner=3, buyer=0, tricks=2, direction="down"))
    for sheet in (sold, SALAD.add([6, 4, 3, 0], [2, 1, 2, 0], [0, 1, 0, 0])):
        for again in (from_json(to_json(sheet)), pickle.loads(pickle.dumps(sheet))):
            assert (again, hash(again), again.totals) == (sheet, hash(sheet), sheet.totals)
    with pytest.raises(FormatError, match="add up to 14"):
        from_json(changed(sold, "rows.0.taken.0.0", 4))


def test_a_sheet_draws_its_names_as_text_and_the_festas_to_come():
    sheet = ScoreSheet(names=["<b>", "East", "South", "West"]).add([3, 4, 6, 0])
    drawn = sheet._repr_svg_()
    assert drawn == pictures.score_sheet(sheet)
    assert ("<b>" in drawn, "Festa · West" in drawn, "120" in drawn) == (False, True, True)


def test_the_picture_of_a_position_totals_the_scores_that_it_carries():
    state = king.position(king.Config(), "2c | 4c | 6c | 8c", deal_number=1, scores=(0, 0, 0, -260))
    assert "260</text>" in pictures.score_sheet(state)


def test_the_example_keeps_a_match_over_two_sittings(tmp_path):
    def sitting(*lines):
        command = [sys.executable, EXAMPLE, tmp_path / "sheet.json", "--names", *NAMES]
        env = {**os.environ, "PYTHONUTF8": "1"}
        return subprocess.check_output(command, input="\n".join(lines), encoding="utf-8", env=env)

    typed = [" ".join(map(str, taken)) for taken in NEGATIVES]
    assert "add up to 12" in sitting("3 4 5 0", "13,0,0,0", *typed[1:], "fix 1", typed[0], "quit")
    kept = [line for taken in ("6 3 2 2", "1 7 3 2", "2 2 8 1") for line in ("up", "", taken)]
    assert "West won the match with 280" in sitting("down", "north 2", "1 5 7 0", *kept)
    assert from_json((tmp_path / "sheet.json").read_bytes()).totals == (55, -120, -215, 280)


def test_adding_a_row_takes_no_more_calls_on_a_long_sheet():
    def calls_to_add(written):
        config = king.Config(schedule=["no_tricks"] * (written + 1))
        sheet = king.ScoreSheet(config, rows=[king.SheetRow([[3, 4, 6, 0]])] * written)
        sheet.add([3, 4, 6, 0])  # The first call fills caches.
        with cProfile.Profile() as profile:
            longer = sheet.add([3, 4, 6, 0])
        assert longer.totals[0] == -60 * (written + 1)
        return sum(entry.callcount for entry in profile.getstats())

    assert calls_to_add(200) < 2 * calls_to_add(2)


def four_chosen():
    """Seat 0 has had its festa, and is to choose again."""
    sheet = ScoreSheet(king.PRESETS["brazilian"], names=NAMES)
    sheet = sheet.add([4, 3, 3, 3], contract="festa", direction="up")
    for contract, taken in {
        "no_men": [8, 0, 0, 0],
        "no_king": [0, 1, 0, 0],
        "last_two": [0, 0, 2, 0],
    }.items():
        sheet = sheet.add(taken, contract=contract)
    return sheet


def test_k23_a_sheet_knows_what_each_seat_may_still_choose():
    sheet = four_chosen()
    assert sheet.shares == ((0, 2), (1, 1), (1, 0), (1, 0))
    assert sheet.choices == ("no_tricks", "no_hearts", "no_queens")
    assert sheet.remaining == (*sheet.choices, "festa", "festa", "festa")
    assert from_json(to_json(sheet)) == sheet
    drawn = pictures.score_sheet(sheet)
    assert all(text in drawn for text in ("No men · East", "Festa ×3", "Positive choices left"))


def test_k23_a_correction_keeps_its_contract_unless_it_names_another():
    assert four_chosen().correct(1, [0, 0, 0, 8]).points[1] == (0, 0, 0, -240)
    assert "no_men" in four_chosen().correct(1, [4, 0, 0, 0], contract="no_queens").choices


def test_a_sheet_refuses_what_the_game_would():
    sheet, tricks = four_chosen(), [4, 3, 3, 3]
    for code, mistake in [
        ("share_used", lambda: sheet.add(tricks, contract="festa", direction="up")),
        ("not_available", lambda: sheet.add([8, 0, 0, 0], contract="no_men")),
        ("not_available", lambda: sheet.correct(1, [1, 0, 0, 0], contract="no_king")),
        ("not_available", lambda: ScoreSheet().add(tricks, contract="no_hearts")),
        ("no_down", lambda: sheet.correct(0, tricks, direction="down")),
    ]:
        with pytest.raises(IllegalAction) as caught:
            mistake()
        assert caught.value.code == code


def test_the_example_asks_which_contract_was_chosen(tmp_path):
    command = [sys.executable, EXAMPLE, tmp_path / "sheet.json", "--preset", "turkish"]
    env = {**os.environ, "PYTHONUTF8": "1"}
    told = subprocess.check_output(command, input="7\n3 6 2 2\n", encoding="utf-8", env=env)
    assert "7) Trumps" in told
    assert from_json((tmp_path / "sheet.json").read_bytes()).totals == (150, 300, 100, 100)


def test_a_correction_that_a_later_hand_rules_out_names_that_hand():
    """The Turkish game has two hands of no queens, so the third is one too many."""
    sheet = ScoreSheet(king.PRESETS["turkish"]).add([4, 3, 3, 3], contract="trumps")
    for _ in range(2):
        sheet = sheet.add([1, 1, 1, 1], contract="no_queens")
    with pytest.raises(IllegalAction, match=r"^Hand 3: "):
        sheet.correct(0, [1, 1, 1, 1], contract="no_queens")
